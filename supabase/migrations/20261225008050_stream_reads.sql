-- `app/features/live/queries.server.ts` parses these shapes. The `public` ones that read `streams` are definer
-- functions, since nobody reads another's stream directly.

create function private.stream_chat_json(video public.videos) returns jsonb
language sql stable set search_path = '' as $$
  with blocked as (select blocked_id from public.blocks where blocker_id = auth.uid())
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
        order by created_at desc, id desc limit 50
      ) newest
      order by (line).created_at, (line).id
    )
  );
$$;

-- Null once its recording is stored. Someone who would have to pay gets no chat, and so no token.
create function public.get_stream(video uuid) returns jsonb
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
        'endedBecause', ended_because
      ) end
    )
    from public.videos join public.streams on video_id = id
    where id = video and status = 'streaming' and private.can_find(videos)
  );
end $$;

-- Those that have not ended: the one under way, then by their times.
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

grant execute on function public.get_stream, public.list_live to anon, authenticated;
grant execute on function public.list_own_streams to authenticated;

create or replace function public.get_home(
  page_size int,
  sort public.feed_order default 'newest',
  length public.video_length default null
) returns json
language plpgsql stable set search_path = '' as $$
begin
  return json_build_object(
    'videos', public.list_videos(page_size, sort => sort, length => length),
    'comingSoon', public.list_coming_soon(3),
    'live', public.list_live(3),
    'popular', public.list_popular_creators(6)
  );
end $$;

create or replace function public.get_channel(
  username text,
  page_size int,
  before_rank bigint default 9223372036854775807,
  before_id uuid default 'ffffffff-ffff-ffff-ffff-ffffffffffff',
  sort public.feed_order default 'newest',
  length public.video_length default null
) returns json
language plpgsql stable set search_path = '' as $$
begin
  return (
    select json_build_object(
      'creator', private.creator_json(profile_id),
      'onAir', public.list_live(1, creator => profile_id) -> 0,
      'announcements', private.announcements_of(profile_id),
      'videos', public.list_videos(page_size, before_rank, before_id, sort, length, profile_id)
    )
    from public.usernames where usernames.username = get_channel.username
  );
end $$;
