-- A stream waits five minutes for its app, which is time for a router to restart. Its creator is told
-- why it ended, and its viewers are told if a moderator ended it.
alter table public.streams
  -- When the worker last came back from being unable to see. No app could connect before that.
  add column wait_renewed_at timestamptz,
  -- The gaps between one connection and the next.
  add column off_air interval not null default '0',
  -- The longest gap between the keyframes in its playlist.
  add column keyframe_seconds real,
  -- A moderator took it away while it was on.
  add column was_stopped boolean not null default false;

-- When a stream that is under way ends, if nothing more comes.
create function private.deadline_of(stream public.streams) returns timestamptz
language sql stable set search_path = '' as $$
  select greatest(stream.seen_at, stream.wait_renewed_at) + interval '5 minutes';
$$;

create function private.renew_waits() returns void
language sql set search_path = '' as $$
  update public.streams set wait_renewed_at = now() where started_at is not null and ended_at is null;
$$;

-- Ends a stream through no act of its creator. A moderator's decision has its own news.
create function private.cut_off_stream(video uuid, because text) returns void
language sql set search_path = '' as $$
  select private.end_stream(video, because);
  select private.notify(creator_id, 'streamEnded', video, facts => jsonb_build_object('because', because))
  from public.videos where id = video and withheld_visibility is null and private.is_in_good_standing(creator_id);
$$;

create or replace function private.count_arrival(publisher private.publishers, source private.stream_source) returns void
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
create or replace function private.observe_source(source private.stream_source, max_seconds double precision) returns boolean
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

-- MediaMTX turns a second encoder away by itself, and one whose codec it cannot parse. Either shows
-- as one that was admitted, and never came.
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

drop function private.observe_streams;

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

-- A test of the encoder is not the stream that was sold: that is on air for a minute at least, and is not
-- over an hour before its time. A creator may bring the time forward, but putting it off excuses nothing.
create or replace function private.deliver_stream() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  if new.ended_at is null then
    update public.payments set awaited_at = new.starts_at where video_id = new.video_id and awaited_at > new.starts_at;
  elsif new.seen_at - new.started_at - new.off_air >= interval '1 minute' then
    update public.payments set awaited_at = null where video_id = new.video_id and awaited_at < new.ended_at + interval '1 hour';
  end if;
  return null;
end $$;

create function private.note_stopped_stream() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  update public.streams set was_stopped = true where video_id = new.id and started_at is not null;
  return null;
end $$;

create trigger note_stopped_stream after update of withheld_visibility on public.videos
  for each row when (new.status = 'streaming' and new.withheld_visibility is not null and old.withheld_visibility is null)
  execute function private.note_stopped_stream();

-- For the page of a stream that is hidden now. It tells only of one that anyone with its address could open.
create function public.was_stream_stopped(video uuid) returns boolean
language sql stable security definer set search_path = '' as $$
  select exists (
    select from public.streams join public.videos on id = video_id
    where id = video and was_stopped and withheld_visibility <> 'Private'
  );
$$;

grant execute on function public.was_stream_stopped to anon, authenticated;
