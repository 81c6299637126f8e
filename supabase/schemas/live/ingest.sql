-- The site admits an encoder when MediaMTX asks. The worker then reports, every second, what MediaMTX
-- is receiving. No event has to arrive for a stream to start or end, so none can be lost.

-- What MediaMTX is receiving on one path. `problem` says why its codecs will not do.
create type private.stream_source as (
  video_id uuid, connection_id uuid, bytes bigint, width int, height int, has_sound boolean, problem text
);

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
    when other_phase = 'live' then 'Another of your streams is live. End that one first.'
    when other_phase = 'interrupted' then 'Another of your streams is waiting for its app to come back. End that one first.'
    when private.is_early(stream) and exists (
      select from public.streams
      where creator_id = stream.creator_id and video_id <> stream.video_id and private.is_previewing(streams)
    ) then 'You are previewing another of your streams. Stop that app first.'
    when visibility <> 'Private' then room ->> 'barToPublishing'
  end
  from public.videos, private.upload_room(creator_id) room, lateral (
    select min(private.phase_of(streams)) as other_phase from public.streams
    where streams.creator_id = stream.creator_id and started_at is not null and ended_at is null
  ) under_way
  where id = stream.video_id;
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

create function private.count_arrival(publisher private.publishers, source private.stream_source) returns void
language plpgsql set search_path = '' as $$
declare
  measured_for constant double precision := extract(epoch from now() - publisher.measured_at);
  -- Long enough to take in a keyframe or two.
  is_measured constant boolean := measured_for >= 4;
  is_new constant boolean := publisher.seen_at is null;
begin
  update public.streams
  set seen_at = now(), bytes = bytes + source.bytes - publisher.bytes,
    previewed_at = case when private.is_early(streams) then now() else previewed_at end,
    off_air = off_air + case when is_new and started_at is not null then greatest(publisher.admitted_at - seen_at, '0') else '0' end,
    width = source.width, height = source.height, has_sound = source.has_sound,
    bits_per_second = case when is_measured then (source.bytes - publisher.measured_bytes) * 8 / measured_for else bits_per_second end,
    keyframe_seconds = case when not is_new then keyframe_seconds end,
    refusal = case when not is_new then refusal end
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
    perform private.cut_off_stream(source.video_id, bar);
    return false;
  elsif coalesce(bar, source.problem) is not null then
    perform private.note_refusal(source.video_id, coalesce(bar, source.problem));
    delete from private.publishers where connection_id = source.connection_id;
    return false;
  end if;

  -- A connection can stay open for a while after its network has gone.
  if source.bytes > publisher.bytes then
    perform private.count_arrival(publisher, source);
    if not private.is_early(stream) then
      perform private.start_stream(source.video_id, publisher.admitted_at);
    end if;
  end if;
  return true;
end $$;

-- Gives the connections to drop. `sources` is null while MediaMTX does not answer.
create function private.observe_streams(sources jsonb, max_seconds double precision) returns uuid[]
language plpgsql set search_path = '' as $$
declare
  arriving constant private.stream_source[] := array(
    select source from jsonb_populate_recordset(null::private.stream_source, sources) source
  );
  sending constant uuid[] := array(select video_id from unnest(arriving));
  unwanted uuid[];
begin
  -- Every worker reports. One at a time is enough.
  if not pg_try_advisory_xact_lock(hashtextextended('observe_streams', 0)) then
    return '{}';
  end if;

  unwanted := array(select connection_id from unnest(arriving) source where not private.observe_source(source, max_seconds));
  if sources is not null then
    perform private.explain_absences(sending);
    perform private.discard_previews(sending);
    delete from private.publishers where coalesce(seen_at, admitted_at) < now() - interval '1 minute' and video_id <> all (sending);
  end if;

  -- There is no use in waiting for an app that would be turned away.
  perform private.cut_off_stream(video_id, coalesce(bar, 'Nothing came from your streaming app for 5 minutes.'))
  from (
    select video_id, private.bar_to_streaming(streams) as bar, private.deadline_of(streams) as deadline from public.streams
    where started_at is not null and ended_at is null and private.phase_of(streams) = 'interrupted'
  ) interrupted
  where bar is not null or deadline < now();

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
