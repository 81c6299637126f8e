-- Realtime checks its policies only at a join and at a new token, and cannot be told to drop a
-- client. So an ended sign-in stays on its topics until its token expires, and nothing private may
-- be sent there meanwhile.

create function private.has_ended_listener(person uuid) returns boolean
language plpgsql stable set search_path = '' as $$
begin
  return exists (select from private.ended_sign_ins where profile_id = person and tokens_expire_at > now());
end $$;

-- `resync` says only that there is something to fetch, which an ended sign-in cannot do.
create or replace function private.tell(profile_id uuid, event text, payload jsonb default '{}') returns void
language plpgsql set search_path = '' as $$
begin
  if private.has_ended_listener(profile_id) then
    perform realtime.send('{}', 'resync', 'user:' || profile_id, true);
  else
    perform realtime.send(payload, event, 'user:' || profile_id, true);
  end if;
end $$;

-- A stream has too many viewers for each to fetch every line, so its chat moves to a new topic.
create table private.stream_topic_moves (
  video_id uuid primary key references public.streams on delete cascade,
  moves int not null default 1
);

alter table private.stream_topic_moves enable row level security;

create or replace function private.stream_topic(video public.videos) returns text
language sql stable set search_path = '' as $$
  select 'stream:' || video.id || '/' || video.access_key
    || coalesce((select '.' || moves from private.stream_topic_moves where video_id = video.id), '');
$$;

-- Only streams that a visitor could not watch anyway.
create function private.move_stream_topics(person uuid) returns void
language plpgsql set search_path = '' as $$
declare
  stream uuid;
begin
  for stream in
    select video_id from public.streams
    where ended_at is null and not private.can_watch(video_id, null) and private.can_watch(video_id, person)
    order by video_id
  loop
    -- On the old topic, so that its listeners ask for the new one.
    perform private.tell_viewers(stream, 'streamChanged');
    insert into private.stream_topic_moves as known (video_id) values (stream)
    on conflict (video_id) do update set moves = known.moves + 1;
  end loop;
end $$;

create function private.cut_off_ended_listeners() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  if private.has_ended_listener(old.profile_id) then
    perform realtime.send('{}', 'signInEnded', 'user:' || old.profile_id, true);
    perform private.move_stream_topics(old.profile_id);
  end if;
  return null;
end $$;

create trigger cut_off_ended_listeners after delete on public.sessions
  for each row execute function private.cut_off_ended_listeners();
create trigger cut_off_ended_listeners after update of valid_after or delete on public.accounts
  for each row execute function private.cut_off_ended_listeners();
