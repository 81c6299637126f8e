-- A viewer gets the lines and the picture of those periods whose audience they are in.

create or replace function private.stream_chat_json(video public.videos) returns jsonb
language sql stable set search_path = '' as $$
  with blocked as (select blocked_id from public.blocks where blocker_id = auth.uid()),
  closed as (
    select coalesce(range_agg(tstzrange(began_at, ended_at, '[]')), '{}') as times from private.periods_closed_to(auth.uid(), video)
  )
  select jsonb_build_object(
    'topic', private.stream_topic(video),
    'readAt', floor(extract(epoch from now()) * 1000),
    -- For the page to leave out of what is broadcast.
    'blockedIds', array(select blocked_id from blocked limit 1000),
    'lines', array(
      select private.stream_line_json(line)
      from (
        select line from public.stream_lines line
        where video_id = video.id and author_id not in (select blocked_id from blocked)
          and (author_id = auth.uid() or not created_at <@ (select times from closed))
        order by created_at desc, id desc limit 50
      ) newest
      order by (line).created_at, (line).id
    )
  );
$$;

-- Realtime asks who may listen only as they join or renew their token, and a membership or a session can
-- end before that. So a line's words are broadcast only if anyone may read them. Otherwise listeners fetch them.
create or replace function private.tell_of_stream_line() returns trigger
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

-- Null once its recording is stored. Someone who would have to pay gets no chat, and so no token.
create or replace function public.get_stream(video uuid) returns jsonb
language plpgsql stable security definer set search_path = '' as $$
begin
  return (
    select jsonb_build_object(
      'id', id,
      'phase', private.phase_of(streams),
      'startsAt', starts_at,
      'viewers', viewers,
      'width', width,
      'height', height,
      'slowSeconds', slow_seconds,
      'tokenGeneration', token_generation,
      'isOpenToVisitors', private.can_watch(id, null) and not exists (select from private.periods_closed_to(null, videos) where is_in_playlist),
      -- MediaMTX does not tell the site which segment a reader wants, so a token opens the whole playlist.
      'isOpening', exists (select from private.periods_closed_to(auth.uid(), videos) where is_in_playlist),
      'chat', case when private.can_watch(id) then private.stream_chat_json(videos) end,
      'health', case when videos.creator_id = auth.uid() then jsonb_build_object(
        'startsZone', starts_zone,
        'seconds', floor(extract(epoch from seen_at - started_at)),
        'hasSound', has_sound,
        'bitsPerSecond', case when seen_at > now() - interval '4 seconds' then bits_per_second else 0 end,
        'bytes', bytes,
        'refusal', case when refusal is not null and refused_at > now() - interval '5 minutes'
          then jsonb_build_object('cause', refusal, 'at', refused_at)
        end,
        'endedBecause', ended_because,
        'recordingFor', (
          select jsonb_build_object('tierName', (select name from public.tiers where tiers.id = period.tier_id))
          from private.narrowest_recorded_period(videos) period
        )
      ) end
    )
    from public.videos join public.streams on video_id = id
    where id = video and status = 'streaming' and private.can_find(videos)
  );
end $$;
