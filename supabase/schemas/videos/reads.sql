-- Each page gets its videos in one call. `app/features/videos/rows.server.ts` parses these shapes.

-- The functions below are definer functions, to reach an Unlisted video by its id.

-- A locked video shows its words and its thumbnail, and nothing that plays.

create type private.placed_video as (video_id uuid, place bigint);

create function private.files_json(video_id uuid, kind public.file_kind, with_details boolean default false)
returns jsonb
language plpgsql stable set search_path = '' as $$
begin
  return to_jsonb(array(
    select jsonb_build_object(
      'width', width, 'height', height, 'path', path, 'publicPath', public_path,
      'signedPath', signed_path, 'signedUntil', signed_until,
      'details', case when with_details then details end
    )
    from public.video_files file
    where file.video_id = files_json.video_id and file.kind = files_json.kind
    order by width * height
  ));
end $$;

grant execute on function private.files_json to anon, authenticated;

-- ??
-- A whole page in one query, with one plan, and as `json`, which is a third quicker to build than
-- `jsonb`. A thumbnail that is served from its public copy leaves out what signing would need.
create function private.videos_json(page private.placed_video[]) returns json
language plpgsql stable set search_path = '' set plan_cache_mode = force_generic_plan as $$
begin
  return to_json(array(
    select json_build_object(
      'id', video.id,
      'place', place,
      'title', title,
      'description', description,
      'visibility', visibility,
      'status', status,
      'audience', audience,
      'isOffSale', audience = 'buyers' and price is null,
      -- Whom its addresses are made out to, if it is paid or a moderator is judging it. Null if it is locked.
      'viewerId', case
        when (audience <> 'everyone' or (visibility = 'Private' and video.creator_id <> auth.uid())) and private.can_watch(video.id)
        then auth.uid()
      end,
      'durationSeconds', duration_seconds,
      'accessKey', access_key,
      'createdAt', created_at,
      'publishedAt', published_at,
      'publishAt', publish_at,
      'views', coalesce((select views from public.video_stats where video_id = video.id), 0),
      'creator', (select private.profile_json(profiles) from public.profiles where id = video.creator_id),
      'thumbnails', coalesce(
        (
          select json_agg(json_build_object('width', width, 'height', height, 'publicPath', public_path) order by width)
          from public.video_files where video_id = video.id and kind = 'thumbnail' and visibility = 'Public'
          having every(public_path is not null)
        ),
        private.files_json(video.id, 'thumbnail')::json
      )
    )
    from unnest(page) with ordinality item (id, place, number) join public.videos video using (id)
    order by number
  ));
end $$;

grant execute on function private.videos_json to anon, authenticated;

create function private.video_json(video public.videos) returns jsonb
language plpgsql stable set search_path = '' as $$
begin
  return ((private.videos_json(array[(video.id, null)::private.placed_video]) -> 0)::jsonb - 'place')
    || coalesce(case when video.is_stream then private.stream_summary(video.id) end, '{}');
end $$;

grant execute on function private.video_json to anon, authenticated;

create function public.get_video(video_id uuid) returns jsonb
language plpgsql stable security definer set search_path = '' as $$
begin
  return (
    select private.video_json(videos) || private.original_json(videos) || jsonb_build_object(
      'paidDescription', private.paid_description_of(videos),
      'publishZone', publish_zone,
      'announce', announce,
      'allowsComments', allows_comments,
      'tier', (select jsonb_build_object('id', id, 'name', name, 'rank', rank) from public.tiers where id = tier_id),
      'price', price,
      'askingPrice', private.asking_price(videos),
      'error', error,
      'takenDownBecause', taken_down_because,
      'progress', progress,
      'pendingRenditions', pending_renditions,
      'thumbnails', private.files_json(id, 'thumbnail'),
      'renditions', private.playable_files_json(videos, 'rendition'),
      'hasStoryboard', private.files_json(id, 'storyboard') <> '[]',
      'captionLanguages', array(
        select language from public.captions where captions.video_id = id order by language
      )
    )
    from public.videos where id = get_video.video_id and private.can_find(videos)
  );
end $$;

grant execute on function public.get_video to anon, authenticated;

-- ??
-- What playlists and storyboards are written from. A key that was replaced gets nothing.
create function public.get_playback_files(video_id uuid, access_key uuid, kind public.file_kind)
returns jsonb
language sql stable security definer set search_path = '' as $$
  select private.playable_files_json(videos, kind, with_details => true) from public.videos
  where id = video_id and videos.access_key = get_playback_files.access_key and private.can_watch(id);
$$;

grant execute on function public.get_playback_files to anon, authenticated;

-- A creator's library. Each word of the query must be somewhere in the title or the description: as it
-- was typed, or without its punctuation and its ending. The title is also read without its spaces.
-- It reads only their videos, so it needs no text index. Definer, to call the private functions.
create function public.list_own_videos(
  page_size int,
  before_time timestamptz default 'infinity',
  before_id uuid default 'ffffffff-ffff-ffff-ffff-ffffffffffff',
  query text default ''
) returns jsonb
language plpgsql stable security definer set search_path = '' as $$
declare
  words constant text[] := array(select word[1] from regexp_matches(private.search_fold(left(query, 200)), '\S+', 'g') word);
  stems constant text[] := array(
    select nullif(coalesce(rtrim(private.stem_key(closed, '')), closed), '')
    from unnest(words) word, private.replace_punctuation(word, '') closed
  );
begin
  return to_jsonb(array(
    select private.video_json(videos) || jsonb_build_object('isTakenDown', taken_down_because is not null)
    from public.videos
    where creator_id = (select auth.uid()) and (created_at, id) < (before_time, before_id)
      and (words = '{}' or (
        select bool_and(strpos(folded, word) > 0 or coalesce(strpos(closed, stem) > 0, false))
        from private.search_fold(title || ' ' || description) folded,
          private.replace_punctuation(replace(title, ' ', '') || ' ' || description, '') closed,
          unnest(words, stems) wanted (word, stem)
      ))
    order by created_at desc, id desc
    limit least(page_size, 101)
  ));
end $$;

grant execute on function public.list_own_videos to authenticated;

-- The least that would unlock it: a price, or a tier's month. Null if nothing on sale would.
create function private.asking_price(video public.videos) returns int
language plpgsql stable set search_path = '' as $$
begin
  if video.audience = 'everyone' or not private.can_be_paid(video.creator_id) then
    return null;
  end if;
  return coalesce(video.price, (
    select min(price) from public.tiers
    where creator_id = video.creator_id and not is_archived and rank >= (select rank from public.tiers where id = video.tier_id)
  ));
end $$;

-- The files of a paid video are signed for each viewer, and only for its length and an hour.
create function private.playable_files_json(video public.videos, kind public.file_kind, with_details boolean default false)
returns jsonb
language plpgsql stable set search_path = '' as $$
begin
  if not private.can_watch(video.id) then
    return '[]';
  elsif video.audience = 'everyone' then
    return private.files_json(video.id, kind, with_details);
  end if;
  return to_jsonb(array(
    select file || jsonb_build_object('signedPath', null, 'signedUntil', null, 'signFor', ceil(video.duration_seconds) + 3600)
    from jsonb_array_elements(private.files_json(video.id, kind, with_details)) file
  ));
end $$;
