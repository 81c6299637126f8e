-- MediaMTX records to its own disk. Once a stream has ended, the worker stores that as the video's
-- original, and from there it is processed as an upload is.

-- Safe to repeat: a second copy is discarded.
create function private.accept_recording(video uuid, path text, bytes bigint) returns void
language plpgsql set search_path = '' as $$
begin
  perform from public.videos where id = video and status = 'streaming' for no key update;
  if not found then
    perform private.discard_object('originals', path)
    where not exists (select from public.originals where originals.path = accept_recording.path);
    return;
  end if;

  insert into public.originals (video_id, creator_id, path, bytes)
  select id, creator_id, path, bytes from public.videos where id = video;
  perform private.start_processing(video);
  perform private.enqueue('discard_recording', jsonb_build_object('videoId', video));
end $$;

-- Fails a stream whose recording could not be stored. MediaMTX keeps its files for a week.
create function private.give_up_recording(video uuid, cause text) returns void
language sql set search_path = '' as $$
  update public.videos set status = 'failed', error = cause where id = video and status = 'streaming';
$$;

-- Run every minute, so that no stream waits for ever on a job that has given up.
create function private.sweep_streams() returns void
language sql set search_path = '' as $$
  select private.give_up_recording(id, 'The recording could not be fetched from the live server.')
  from public.videos join public.streams on video_id = id
  where status = 'streaming' and ended_at is not null
    and not private.is_enqueued('save_recording', jsonb_build_object('videoId', id));
$$;

-- The period whose audience the recording is to get when the stream ends. None if the present
-- audience is as narrow.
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
