-- Each stream has a Realtime topic, to which only the database sends.

-- It holds the access key, so whoever is listening when the stream's audience changes hears no more.
create function private.stream_topic(video public.videos) returns text
language sql immutable set search_path = '' as $$
  select 'stream:' || video.id || '/' || video.access_key;
$$;

create policy "Those who may watch a stream listen to its topic" on realtime.messages
  for select to authenticated
  using (extension = 'broadcast' and private.is_open_stream_topic((select realtime.topic())));

-- Definer, to reach an Unlisted stream.
create function private.is_open_stream_topic(topic text) returns boolean
language sql stable security definer set search_path = '' as $$
  select exists (
    select from public.videos
    where id = substring(topic from '^stream:([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})/')::uuid
      and status = 'streaming' and private.stream_topic(videos) = topic and private.can_watch(id)
  );
$$;

grant execute on function private.is_open_stream_topic to authenticated;

create function private.tell_viewers(video uuid, event text, payload jsonb default '{}') returns void
language sql set search_path = '' as $$
  select realtime.send(payload, event, private.stream_topic(videos), true)
  from public.videos where id = video and status = 'streaming';
$$;

-- Realtime checks who may listen only when they join or renew their token, and a membership or a
-- session can end before that. So a line's words are broadcast only if anyone may read them.
-- Otherwise listeners fetch them.
create function private.tell_of_stream_line() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  if tg_op = 'DELETE' then
    perform private.tell_viewers(old.video_id, 'lineDeleted', jsonb_build_object('id', old.id));
  elsif private.can_watch(new.video_id, null) then
    perform private.tell_viewers(new.video_id, 'lineSent', private.stream_line_json(new));
  else
    perform private.tell_viewers(new.video_id, 'chatChanged');
  end if;
  return null;
end $$;

create function private.tell_of_stream() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  perform private.tell_viewers(new.video_id, 'streamChanged');
  return null;
end $$;
