-- Every second, the worker reports what MediaMTX is receiving. Streams start and end by these
-- reports and not by webhooks, so there is no event to lose.

-- What MediaMTX is receiving on one path. `problem` says why its codecs will not do.
create type private.stream_source as (
  video_id uuid, connection_id uuid, bytes bigint, width int, height int, has_sound boolean, problem text
);

-- One report. Gives the connections to drop. `sources` is null while MediaMTX does not answer.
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
    -- Home ranks streams by this count, and a script could pose as many browsers, so each source is capped.
    select coalesce(sum(least(browsers, 10)), 0) as watching
    from (select count(*) as browsers from private.stream_viewers where video_id = other.video_id group by source_hash) each_source
  ) counted
  where other.started_at is not null and other.ended_at is null and stream.video_id = other.video_id and stream.viewers <> watching;
  return unwanted;
end $$;

-- Takes in what one connection has sent. False if the connection is to be dropped.
create function private.observe_source(source private.stream_source, max_seconds double precision) returns boolean
language plpgsql set search_path = '' as $$
declare
  stream public.streams;
  publisher private.publishers;
  bar text;
begin
  -- Lock the video before the stream, as a deletion does, to avoid a deadlock.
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

-- Records the bytes that have come since the last report, and measures the bit rate.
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

-- MediaMTX itself rejects a second encoder, and one whose codec it cannot parse. Either shows as a
-- connection that was admitted and never sent anything, so this gives the creator the likely cause.
create function private.explain_absences(sending uuid[]) returns void
language sql set search_path = '' as $$
  select private.note_refusal(video_id, case
    when video_id = any (sending) then 'Another app is already streaming with this key. Stop that one, or replace the key.'
    else 'It was cut off before its first picture. The usual cause is a codec that the live server cannot read, '
      || 'such as Sorenson, which ffmpeg sends when none is named. Send H.264 and AAC.'
  end)
  from private.publishers late join public.streams using (video_id)
  where late.seen_at is null and admitted_at between now() - interval '10 seconds' and now() - interval '2 seconds'
    and (refused_at >= admitted_at) is not true
    and not exists (select from private.publishers where video_id = late.video_id and admitted_at > late.admitted_at and seen_at is not null);
$$;
