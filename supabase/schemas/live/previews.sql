-- What an app sends before a stream's time is a preview, for its creator alone. The stream has not
-- started, so nobody is notified, it keeps its time, and it has not taken place for its buyers.

-- It has not started, and its time is still to come.
create function private.is_early(stream public.streams) returns boolean
language sql stable set search_path = '' as $$
  select stream.started_at is null and (stream.starts_at > now()) is true;
$$;

create function private.is_previewing(stream public.streams) returns boolean
language sql stable set search_path = '' as $$
  select stream.started_at is null and (stream.seen_at > now() - interval '5 seconds') is true;
$$;

-- MediaMTX records from the moment of admission, whether or not a worker sees it.
create function private.note_early_publisher() returns trigger
language plpgsql set search_path = '' as $$
begin
  update public.streams set previewed_at = now() where video_id = new.video_id and private.is_early(streams);
  return null;
end $$;

-- Frees the room that finished previews take on MediaMTX's disk.
create function private.discard_previews(sending uuid[]) returns void
language plpgsql set search_path = '' as $$
declare
  stream public.streams;
begin
  for stream in
    select * from public.streams
    where started_at is null and seen_at is not null and not private.is_previewing(streams) and video_id <> all (sending)
    for no key update skip locked
  loop
    update public.streams set seen_at = null, bytes = 0 where video_id = stream.video_id;
    perform private.enqueue('discard_recording', jsonb_build_object('videoId', stream.video_id, 'before', stream.seen_at));
  end loop;
end $$;
