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

-- MediaMTX keeps its files for a week, for an operator to look at.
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

create index videos_streaming on public.videos (id) where status = 'streaming';

create function private.clear_stream_chat() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  delete from public.stream_lines where video_id = new.id;
  return null;
end $$;

create trigger clear_stream_chat after update of status on public.videos
  for each row when (old.status = 'streaming' and new.status <> 'streaming') execute function private.clear_stream_chat();

create trigger discard_recording after delete on public.videos
  for each row when (old.is_stream) execute function private.enqueue_for_video('discard_recording');
