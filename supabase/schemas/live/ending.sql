-- Safe to repeat.
create function private.end_stream(video uuid, because text default null) returns void
language plpgsql set search_path = '' as $$
declare
  narrowest private.stream_periods;
begin
  select period.* into narrowest from public.videos, private.narrowest_recorded_period(videos) period where videos.id = video;

  update public.streams set ended_at = now(), ended_because = because, key_hash = null, viewers = 0
  where video_id = video and ended_at is null;
  if not found then
    return;
  end if;
  delete from private.publishers where video_id = video;
  perform private.enqueue('save_recording', jsonb_build_object('videoId', video));

  if narrowest.id is not null then
    begin
      update public.videos set audience = narrowest.audience, tier_id = narrowest.tier_id, price = narrowest.price where id = video;
    -- Its creator can no longer charge for it, or the tier is gone. The stream must end all the same.
    exception when sqlstate 'PT000' or check_violation then
      update public.videos
      set visibility = 'Private', withheld_visibility = case when withheld_visibility is not null then 'Private'::public.visibility end
      where id = video;
    end;
  end if;
end $$;

create function public.end_own_stream(video uuid) returns void
language plpgsql security definer set search_path = '' as $$
begin
  -- The video first, as the worker locks them.
  perform from public.videos where id = video and creator_id = auth.uid() for no key update;
  if (private.lock_own_stream(video)).started_at is null then
    perform private.refuse(409, 'This stream has not started. To call it off, delete it.');
  end if;
  perform private.end_stream(video);
end $$;

grant execute on function public.end_own_stream to authenticated;

-- For moderators. Its recording is kept, taken down, so that the decision can be looked at again.
create function public.stop_stream(video uuid, reason text) returns void
language plpgsql security definer set search_path = '' as $$
declare
  finding public.reports;
begin
  perform private.require_moderator();
  perform private.require_reason(reason);
  select id, videos.creator_id into finding.subject_id, finding.person_id
  from public.videos join public.streams on video_id = id
  where id = video and status = 'streaming' and started_at is not null and private.can_find(videos)
  for no key update of videos;
  if not found then
    perform private.refuse(409, 'That stream is no longer live');
  end if;
  perform private.refuse_own_case(auth.uid()) where private.is_own_case('video', video, finding.person_id);

  perform private.end_stream(video, 'A moderator ended it.');
  perform private.take_down_video(video, reason);
  perform private.close_reports(finding, 'taken down', is_removal => true);
  perform private.audit('end stream', finding.person_id, reason);
end $$;

grant execute on function public.stop_stream to authenticated;
