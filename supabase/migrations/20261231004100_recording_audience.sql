-- A stream that was for members or buyers, and opened up while under way, keeps its whole recording.
-- That goes back to them when the stream ends, until its creator opens it up as well.

-- The period whose audience the recording is to get. None if the present audience is as narrow.
create function private.narrowest_recorded_period(video public.videos) returns setof private.stream_periods
language sql stable set search_path = '' as $$
  select period.*
  from private.stream_periods period
  join public.streams stream using (video_id)
  left join public.tiers on tiers.id = period.tier_id
  where video_id = video.id and stream.ended_at is null and period.ended_at > stream.started_at and not is_rehearsal
    and private.admits_more(video.audience, video.tier_id, period.audience, period.tier_id)
  order by rank desc nulls last, period.id desc
  limit 1;
$$;

-- Safe to repeat.
create or replace function private.end_stream(video uuid, because text default null) returns void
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

create or replace function public.end_own_stream(video uuid) returns void
language plpgsql security definer set search_path = '' as $$
begin
  -- The video first, as the worker locks them.
  perform from public.videos where id = video and creator_id = auth.uid() for no key update;
  if (private.lock_own_stream(video)).started_at is null then
    perform private.refuse(409, 'This stream has not started. To call it off, delete it.');
  end if;
  perform private.end_stream(video);
end $$;
