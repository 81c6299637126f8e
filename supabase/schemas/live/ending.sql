-- A stream is ended by its creator, by a moderator, or by the worker when it may not go on or its
-- app stays away.

-- Safe to repeat. If the stream was opened to more people while it was on, its recording goes back
-- to the narrowest audience, until its creator opens that up too.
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

-- Definer, since nobody may end a stream directly.
create function public.end_own_stream(video uuid) returns void
language plpgsql security definer set search_path = '' as $$
begin
  -- Lock the video before the stream, as the worker does, to avoid a deadlock.
  perform from public.videos where id = video and creator_id = auth.uid() for no key update;
  if (private.lock_own_stream(video)).started_at is null then
    perform private.refuse(409, 'This stream has not started. To call it off, delete it.');
  end if;
  perform private.end_stream(video);
end $$;

grant execute on function public.end_own_stream to authenticated;

-- A moderator's way to end a stream. Its recording is kept, taken down, so that the decision can be
-- reviewed.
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

-- The worker's way to end a stream. Its creator is told why, unless a takedown or a suspension has
-- told them already.
create function private.cut_off_stream(video uuid, because text) returns void
language sql set search_path = '' as $$
  select private.end_stream(video, because);
  select private.notify(creator_id, 'streamEnded', video, facts => jsonb_build_object('because', because))
  from public.videos where id = video and withheld_visibility is null and private.is_in_good_standing(creator_id);
$$;

-- When a stream ends if nothing more arrives. Five minutes is time for a router to restart.
create function private.deadline_of(stream public.streams) returns timestamptz
language sql stable set search_path = '' as $$
  select greatest(stream.seen_at, stream.wait_renewed_at) + interval '5 minutes';
$$;

-- The worker calls it on regaining contact with MediaMTX. No app could connect meanwhile, so each
-- gets its five minutes again.
create function private.renew_waits() returns void
language sql set search_path = '' as $$
  update public.streams set wait_renewed_at = now() where started_at is not null and ended_at is null;
$$;

create function private.note_stopped_stream() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  update public.streams set was_stopped = true where video_id = new.id and started_at is not null;
  return null;
end $$;

-- Lets the page of a stream that is now hidden say that a moderator ended it. It answers only for
-- one that anyone with its address could open. Definer, to see that stream.
create function public.was_stream_stopped(video uuid) returns boolean
language sql stable security definer set search_path = '' as $$
  select exists (
    select from public.streams join public.videos on id = video_id
    where id = video and was_stopped and withheld_visibility <> 'Private'
  );
$$;

grant execute on function public.was_stream_stopped to anon, authenticated;
