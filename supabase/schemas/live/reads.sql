-- Streams as pages get them. `app/features/live/queries.server.ts` parses these shapes. Most
-- functions are definers, since nobody reads another's stream directly.

-- Null once its recording is stored. Someone who would have to pay gets no chat, and so no token.
create function public.get_stream(video uuid) returns jsonb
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

grant execute on function public.get_stream to anon, authenticated;

create function private.stream_chat_json(video public.videos) returns jsonb
language sql stable set search_path = '' as $$
  select jsonb_build_object(
    'topic', private.stream_topic(video),
    'readAt', floor(extract(epoch from now()) * 1000),
    -- For the page to leave out of what is broadcast.
    'blockedIds', array(select blocked_id from public.blocks where blocker_id = auth.uid() limit 1000),
    -- A page is 50 lines. The extra one tells the client that there are earlier ones.
    'lines', public.list_stream_lines(video.id, 51)
  );
$$;

-- What `video_json` adds for a stream.
create function private.stream_summary(video uuid) returns jsonb
language sql stable security definer set search_path = '' as $$
  select jsonb_build_object(
    'streamPhase', private.phase_of(streams),
    'endedBecause', case when creator_id = auth.uid() then ended_because end
  )
  from public.streams where video_id = video;
$$;

grant execute on function private.stream_summary to anon, authenticated;

-- Public streams, the most watched first. A creator has only one at a time.
create function public.list_live(
  page_size int,
  before_rank bigint default 9223372036854775807,
  before_id uuid default 'ffffffff-ffff-ffff-ffff-ffffffffffff',
  creator uuid default null,
  followed boolean default false
) returns jsonb
language plpgsql stable security definer set search_path = '' as $$
begin
  return to_jsonb(array(
    select jsonb_build_object(
      'id', id, 'title', title, 'audience', audience, 'viewers', viewers,
      'creator', (select private.profile_json(profiles) from public.profiles where id = videos.creator_id)
    )
    from public.streams join public.videos on id = video_id
    where started_at is not null and ended_at is null and private.phase_of(streams) = 'live' and visibility = 'Public'
      and (viewers, id) < (before_rank, before_id) and (creator is null or streams.creator_id = creator)
      and (not followed or exists (select from public.follows where follower_id = auth.uid() and creator_id = streams.creator_id))
    order by viewers desc, id desc
    limit least(page_size, 101)
  ));
end $$;

grant execute on function public.list_live to anon, authenticated;

-- The caller's streams that have not ended: the one under way, then the rest by their times.
create function public.list_own_streams() returns jsonb
language sql stable security definer set search_path = '' as $$
  select to_jsonb(array(
    select jsonb_build_object(
      'id', id, 'title', title, 'visibility', visibility, 'phase', private.phase_of(streams), 'startsAt', starts_at
    )
    from public.streams join public.videos on id = video_id
    where streams.creator_id = auth.uid() and ended_at is null
    order by started_at, starts_at nulls first, created_at desc
    limit 100
  ));
$$;

grant execute on function public.list_own_streams to authenticated;
