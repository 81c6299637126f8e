-- What pages and notifications need, to say truly how a stream stands.

-- Null once its recording is stored. Someone who would have to pay gets no chat, and so no token.
create or replace function public.get_stream(video uuid) returns jsonb
language plpgsql stable security definer set search_path = '' as $$
begin
  return (
    select jsonb_build_object(
      'id', id,
      'phase', phase,
      'startsAt', starts_at,
      'isLate', started_at is null and (starts_at <= now()) is true,
      'isPreviewing', is_own and private.is_previewing(streams),
      'secondsToEnd', case when phase = 'interrupted'
        then greatest(ceil(extract(epoch from private.deadline_of(streams) - now())), 0)
      end,
      'viewers', viewers,
      'width', case when is_own or started_at is not null then width end,
      'height', case when is_own or started_at is not null then height end,
      'slowSeconds', slow_seconds,
      'tokenGeneration', token_generation,
      'isOpenToVisitors', started_at is not null and private.can_watch(id, null) and not private.is_playlist_closed_to(null, videos),
      -- MediaMTX does not tell the site which segment a reader wants, so a token opens the whole playlist.
      'isOpening', private.is_playlist_closed_to(auth.uid(), videos),
      'chat', case when private.can_watch(id) then private.stream_chat_json(videos) end,
      'health', case when is_own then jsonb_build_object(
        'startsZone', starts_zone,
        'seconds', floor(extract(epoch from seen_at - started_at)),
        'hasSound', has_sound,
        'keyframeSeconds', keyframe_seconds,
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
    from public.videos join public.streams on video_id = id, private.phase_of(streams) phase,
      lateral (select videos.creator_id is not distinct from auth.uid() as is_own) viewer
    where id = video and status = 'streaming' and private.can_find(videos)
  );
end $$;

-- Definer, since nobody reads another's stream directly.
create function private.stream_summary(video uuid) returns jsonb
language sql stable security definer set search_path = '' as $$
  select jsonb_build_object(
    'streamPhase', private.phase_of(streams),
    'endedBecause', case when creator_id = auth.uid() then ended_because end
  )
  from public.streams where video_id = video;
$$;

grant execute on function private.stream_summary to anon, authenticated;

create or replace function private.video_json(video public.videos) returns jsonb
language plpgsql stable set search_path = '' as $$
begin
  return ((private.videos_json(array[(video.id, null)::private.placed_video]) -> 0)::jsonb - 'place')
    || coalesce(case when video.is_stream then private.stream_summary(video.id) end, '{}');
end $$;

-- A reminder of a stream is read later too, when the stream has become a video.
create function private.mark_live_reminder() returns trigger
language plpgsql set search_path = '' as $$
begin
  if exists (select from public.videos where id = new.video_id and status = 'streaming') then
    new.facts := '{"wentLive": true}';
  end if;
  return new;
end $$;

create trigger mark_live_reminder before insert on public.notifications
  for each row when (new.kind = 'reminder') execute function private.mark_live_reminder();

update public.notifications set facts = '{"wentLive": true}'
from public.streams
where kind = 'reminder' and streams.video_id = notifications.video_id and created_at <= coalesce(ended_at, 'infinity');
