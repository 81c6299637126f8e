-- A stream is a video from the moment that it is set up. So it has a video's address, visibility and
-- audience, and its recording takes its place there. Its status is `streaming` until that is stored.
alter table public.videos add column is_stream boolean not null default false;

create table public.streams (
  video_id uuid primary key references public.videos on delete cascade,
  creator_id uuid not null references public.profiles on delete cascade,
  key_hash bytea,
  -- When its creator means to start, and the zone in which they said so.
  starts_at timestamptz(3),
  starts_zone text check (length(starts_zone) <= 64),
  slow_seconds int not null default 0 check (slow_seconds between 0 and 300),
  started_at timestamptz(3),
  -- What came before this was a rehearsal, and is left out of the recording.
  recorded_from timestamptz(3),
  -- When its bytes were last seen to arrive.
  seen_at timestamptz,
  ended_at timestamptz(3),
  -- RTMP gives an encoder no reason, so these sentences wait for the creator here.
  ended_because text,
  refusal text,
  refused_at timestamptz(3),
  width int,
  height int,
  has_sound boolean,
  bits_per_second int,
  bytes bigint not null default 0,
  viewers int not null default 0
);

create index streams_by_creator on public.streams (creator_id);
create index streams_under_way on public.streams (creator_id) where started_at is not null and ended_at is null;

alter table public.streams enable row level security;

revoke all on public.streams from anon, authenticated, service_role;
grant select (video_id, creator_id, starts_at, starts_zone, slow_seconds), update (starts_at, starts_zone, slow_seconds)
  on public.streams to authenticated;

create policy "Creators read their own streams" on public.streams
  for select to authenticated using (creator_id = (select auth.uid()));

create policy "Creators edit their own streams" on public.streams
  for update to authenticated using (creator_id = (select auth.uid()));

insert into private.exports (source, own_rows, hidden_columns) values ('public.streams', 'creator_id = $1', '{key_hash}');

-- A stream's page is open before it starts, and stays so while its recording is processed.
create or replace function private.can_find(video public.videos, viewer_id uuid default auth.uid()) returns boolean
language sql immutable set search_path = '' as $$
  select video.creator_id is not distinct from viewer_id
    or (video.visibility <> 'Private' and (video.status = 'ready' or (video.is_stream and video.status <> 'failed')));
$$;

-- It follows from the clock, so that no stream stays live because a process died.
create function private.phase_of(stream public.streams) returns text
language sql stable set search_path = '' as $$
  select case
    when stream.ended_at is not null then 'ended'
    when stream.started_at is null then 'waiting'
    when stream.seen_at > now() - interval '15 seconds' then 'live'
    else 'interrupted'
  end;
$$;

create function private.check_start_time() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  if new.started_at is not null then
    perform private.refuse(409, 'The stream has already started.');
  elsif new.starts_at <= now() then
    perform private.refuse(400, 'That time has passed. Choose one in the future.');
  elsif new.starts_at > now() + interval '1 year' then
    perform private.refuse(400, 'Choose a time within a year from now.');
  end if;
  return new;
end $$;

create trigger check_start_time before update on public.streams
  for each row when (new.starts_at is distinct from old.starts_at) execute function private.check_start_time();

create function private.refuse_to_schedule_stream() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  perform private.refuse(400, 'A stream cannot be scheduled as a video is. Set its time under Go Live.');
  return new;
end $$;

create trigger refuse_to_schedule_stream before update of publish_at on public.videos
  for each row when (new.status = 'streaming' and new.publish_at is not null) execute function private.refuse_to_schedule_stream();

-- The connections that showed the present key. MediaMTX is made to drop any other.
create table private.publishers (
  connection_id uuid primary key,
  video_id uuid not null references public.streams on delete cascade,
  admitted_at timestamptz not null default now(),
  seen_at timestamptz,
  bytes bigint not null default 0,
  -- Where the present measurement of its bit rate began.
  measured_at timestamptz,
  measured_bytes bigint
);

create index publishers_by_stream on private.publishers (video_id);

alter table private.publishers enable row level security;

-- The functions that creators call are definer functions: they write what nobody may write directly.

create function private.lock_own_stream(video uuid) returns public.streams
language plpgsql set search_path = '' as $$
declare
  stream public.streams;
begin
  select * into stream from public.streams where video_id = video and creator_id = auth.uid() for no key update;
  if not found then
    perform private.refuse(404, 'Content not found');
  end if;
  return stream;
end $$;

-- Gives the new key, which cannot be had again. Whoever streams with the old one is dropped.
create function public.replace_stream_key(video uuid) returns text
language plpgsql security definer set search_path = '' as $$
declare
  key constant text := replace(gen_random_uuid()::text || gen_random_uuid(), '-', '');
begin
  if (private.lock_own_stream(video)).ended_at is not null then
    perform private.refuse(409, 'This stream has ended.');
  end if;
  update public.streams set key_hash = private.hash(key), refusal = null, refused_at = null where video_id = video;
  delete from private.publishers where video_id = video;
  return key;
end $$;

create function public.is_stream_key(video uuid, key text) returns boolean
language sql stable security definer set search_path = '' as $$
  select exists (select from public.streams where video_id = video and creator_id = auth.uid() and key_hash = private.hash(key));
$$;

create function public.begin_stream(
  title text, visibility public.visibility,
  audience public.audience default 'everyone', tier_id uuid default null, price int default null,
  starts_at timestamptz default null, starts_zone text default null
) returns jsonb
language plpgsql security definer set search_path = '' as $$
#variable_conflict use_variable
declare
  video uuid;
begin
  insert into public.videos (creator_id, title, status, is_stream) values (auth.uid(), title, 'streaming', true)
  returning id into video;
  insert into public.streams (video_id, creator_id) values (video, auth.uid());

  -- As updates, which is where the rules for publishing, for charging and for the time are.
  update public.videos set visibility = visibility, audience = audience, tier_id = tier_id, price = price where id = video;
  update public.streams set starts_at = starts_at, starts_zone = starts_zone where video_id = video;
  return jsonb_build_object('videoId', video, 'key', public.replace_stream_key(video));
end $$;

-- Ends a rehearsal: a stream that is under way, and has never been Public.
create function public.open_own_stream(video uuid) returns void
language plpgsql security definer set search_path = '' as $$
declare
  stream public.streams;
begin
  -- The video first, as the worker locks them.
  perform from public.videos where id = video and creator_id = auth.uid() for no key update;
  stream := private.lock_own_stream(video);
  if stream.started_at is null or stream.ended_at is not null then
    perform private.refuse(409, 'This stream is not under way.');
  end if;
  update public.videos set visibility = 'Public' where id = video and published_at is null;
  if not found then
    perform private.refuse(409, 'This stream has been Public already. Change its visibility under Edit.');
  end if;
  update public.streams set recorded_from = now() where video_id = video;
end $$;

-- Safe to repeat.
create function private.end_stream(video uuid, because text default null) returns void
language plpgsql set search_path = '' as $$
begin
  update public.streams set ended_at = now(), ended_because = because, key_hash = null, viewers = 0
  where video_id = video and ended_at is null;
  if found then
    delete from private.publishers where video_id = video;
    perform private.enqueue('save_recording', jsonb_build_object('videoId', video));
  end if;
end $$;

create function public.end_own_stream(video uuid) returns void
language plpgsql security definer set search_path = '' as $$
begin
  if (private.lock_own_stream(video)).started_at is null then
    perform private.refuse(409, 'This stream has not started. To call it off, delete it.');
  end if;
  perform private.end_stream(video);
end $$;

-- For moderators. Its recording is kept, taken down, so that the decision can be looked at again.
create function public.stop_stream(video uuid, reason text) returns void
language plpgsql security definer set search_path = '' as $$
declare
  creator uuid;
begin
  perform private.require_moderator();
  perform private.require_reason(reason);
  select videos.creator_id into creator from public.videos join public.streams on video_id = id
  where id = video and status = 'streaming' and started_at is not null and private.can_find(videos)
  for no key update of videos;
  if not found then
    perform private.refuse(409, 'That stream is no longer live');
  end if;
  perform private.end_stream(video, 'A moderator ended it.');
  perform private.take_down_video(video, reason);
  perform private.audit('end stream', creator, reason);
end $$;

grant execute on function
  public.begin_stream, public.replace_stream_key, public.is_stream_key, public.open_own_stream,
  public.end_own_stream, public.stop_stream
  to authenticated;
