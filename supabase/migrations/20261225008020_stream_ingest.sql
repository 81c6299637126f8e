-- The site admits an encoder when MediaMTX asks. The worker then reports, every second, what MediaMTX
-- is receiving. No event has to arrive for a stream to start or end, so none can be lost.

-- Why this stream may not go on, in a sentence for its creator. Null if it may.
create function private.bar_to_streaming(stream public.streams) returns text
language sql stable set search_path = '' as $$
  select case
    when stream.ended_at is not null then 'This stream has ended. Set up a new one.'
    when not private.is_in_good_standing(creator_id) then 'Your account is suspended.'
    when taken_down_because is not null then 'A moderator took it down.'
    -- With a margin for what arrives before the encoder is dropped.
    when stream.bytes >= 0.98 * (room -> 'maxVideoBytes')::bigint then 'Its recording has reached the largest size for a video.'
    when stream.bytes >= 0.98 * ((room -> 'quotaBytes')::bigint - (room -> 'usedBytes')::bigint)
      then 'Your storage has no room for more of its recording. Delete a video to make room.'
    when stream.started_at is not null then null
    when exists (select from public.streams where creator_id = stream.creator_id and started_at is not null and ended_at is null)
      then 'Another of your streams is live. End that one first.'
    when visibility <> 'Private' then room ->> 'barToPublishing'
  end
  from public.videos, private.upload_room(creator_id) room where id = stream.video_id;
$$;

create function private.note_refusal(video uuid, cause text) returns void
language sql set search_path = '' as $$
  update public.streams set refusal = cause, refused_at = now() where video_id = video and ended_at is null;
$$;

-- Gives the cause of a refusal, or null. Only the server calls it.
create function public.admit_publisher(video uuid, key text, connection uuid) returns text
language plpgsql security definer set search_path = '' as $$
declare
  stream public.streams;
  cause text;
begin
  select * into stream from public.streams where video_id = video for no key update;
  if not found then
    return 'There is no such stream.';
  end if;

  if stream.ended_at is null and stream.key_hash is distinct from private.hash(key) then
    cause := 'Its stream key is wrong, or has been replaced.';
    -- Any viewer knows the path, and is not to alarm a creator whose own app is sending.
    perform private.note_refusal(video, cause)
    where not exists (select from private.publishers where video_id = video and seen_at > now() - interval '3 seconds');
    return cause;
  end if;

  cause := private.bar_to_streaming(stream);
  if cause is null then
    insert into private.publishers (connection_id, video_id) values (connection, video) on conflict do nothing;
  else
    perform private.note_refusal(video, cause);
  end if;
  return cause;
end $$;

grant execute on function public.admit_publisher to service_role;

-- What MediaMTX is receiving on one path. `problem` says why its codecs will not do.
create type private.stream_source as (
  video_id uuid, connection_id uuid, bytes bigint, width int, height int, has_sound boolean, problem text
);

create function private.count_arrival(publisher private.publishers, source private.stream_source) returns void
language plpgsql set search_path = '' as $$
declare
  measured_for constant double precision := extract(epoch from now() - publisher.measured_at);
  -- Long enough to take in a keyframe or two.
  is_measured constant boolean := measured_for >= 4;
begin
  update public.streams
  set started_at = coalesce(started_at, now()), seen_at = now(), bytes = bytes + source.bytes - publisher.bytes,
    width = source.width, height = source.height, has_sound = source.has_sound,
    bits_per_second = case when is_measured then (source.bytes - publisher.measured_bytes) * 8 / measured_for else bits_per_second end,
    refusal = case when publisher.seen_at is not null then refusal end
  where video_id = source.video_id;

  update private.publishers
  set seen_at = now(), bytes = source.bytes,
    measured_at = case when not is_measured then measured_at else now() end,
    measured_bytes = case when not is_measured then measured_bytes else source.bytes end
  where connection_id = source.connection_id;
end $$;

-- False if the connection is to be dropped.
create function private.observe_source(source private.stream_source, max_seconds double precision) returns boolean
language plpgsql set search_path = '' as $$
declare
  stream public.streams;
  publisher private.publishers;
  bar text;
begin
  -- The video first, as a deletion locks them.
  perform from public.videos where id = source.video_id for no key update;
  select * into stream from public.streams where video_id = source.video_id for no key update;
  select * into publisher from private.publishers where connection_id = source.connection_id and video_id = source.video_id;
  if not found then
    return false;
  end if;

  bar := coalesce(private.bar_to_streaming(stream), case
    when extract(epoch from now() - stream.started_at) >= max_seconds then 'It has reached the greatest length for a video.'
  end);
  if bar is not null and stream.started_at is not null then
    perform private.end_stream(source.video_id, bar);
    return false;
  elsif coalesce(bar, source.problem) is not null then
    perform private.note_refusal(source.video_id, coalesce(bar, source.problem));
    delete from private.publishers where connection_id = source.connection_id;
    return false;
  end if;

  -- A connection can stay open for a while after its network has gone.
  if source.bytes > publisher.bytes then
    perform private.count_arrival(publisher, source);
    perform private.announce_stream(source.video_id);
  end if;
  return true;
end $$;

-- Who has said in the last few seconds that they are watching.
create table private.stream_viewers (
  video_id uuid not null references public.streams on delete cascade,
  -- A keyed hash, as for views.
  viewer_hash text not null,
  -- Of a visitor's network, or of the account.
  source_hash text not null,
  seen_at timestamptz not null default now(),
  primary key (video_id, viewer_hash)
);

alter table private.stream_viewers enable row level security;

-- Only the server calls it, having hashed the viewer. The creator is not counted.
create function public.count_stream_viewer(video uuid, viewer_hash text, source_hash text, viewer_id uuid default null)
returns void
language sql security definer set search_path = '' as $$
  insert into private.stream_viewers (video_id, viewer_hash, source_hash)
  select video_id, count_stream_viewer.viewer_hash, count_stream_viewer.source_hash from public.streams
  where video_id = video and private.phase_of(streams) = 'live'
    and creator_id is distinct from viewer_id and private.can_watch(video, viewer_id)
  on conflict on constraint stream_viewers_pkey do update set seen_at = now();
$$;

grant execute on function public.count_stream_viewer to service_role;

-- Gives the connections to drop. A stream ends once nothing has come for `patience`; with none, none ends.
create function private.observe_streams(sources jsonb, max_seconds double precision, patience interval) returns uuid[]
language plpgsql set search_path = '' as $$
declare
  unwanted uuid[];
begin
  -- Every worker reports. One at a time is enough.
  if not pg_try_advisory_xact_lock(hashtextextended('observe_streams', 0)) then
    return '{}';
  end if;

  unwanted := array(
    select connection_id from jsonb_populate_recordset(null::private.stream_source, sources) source
    where not private.observe_source(source, max_seconds)
  );

  -- MediaMTX turns a second encoder away by itself. It shows as one that was admitted, and never came.
  perform private.note_refusal(video_id, 'Another app is already streaming with this key. Stop that one, or replace the key.')
  from private.publishers late
  where seen_at is null and admitted_at between now() - interval '10 seconds' and now() - interval '2 seconds'
    and exists (
      select from jsonb_populate_recordset(null::private.stream_source, sources) source
      join private.publishers using (connection_id, video_id)
      where video_id = late.video_id and admitted_at < late.admitted_at
    );
  delete from private.publishers where coalesce(seen_at, admitted_at) < now() - 2 * patience;

  perform private.end_stream(video_id, 'Nothing more came from your streaming app.') from public.streams
  where started_at is not null and ended_at is null and seen_at < now() - patience;

  delete from private.stream_viewers where seen_at < now() - interval '25 seconds';
  update public.streams stream set viewers = watching
  from public.streams other, lateral (
    -- The count ranks Home, and one script could pass for any number of browsers.
    select coalesce(sum(least(browsers, 10)), 0) as watching
    from (select count(*) as browsers from private.stream_viewers where video_id = other.video_id group by source_hash) each_source
  ) counted
  where other.started_at is not null and other.ended_at is null and stream.video_id = other.video_id and stream.viewers <> watching;
  return unwanted;
end $$;
