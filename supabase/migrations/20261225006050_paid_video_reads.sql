-- A locked video shows its words and its thumbnail, and nothing that plays.

create or replace function private.videos_json(page private.placed_video[]) returns json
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
      -- Whom a paid video's addresses are made out to. Null if it is locked.
      'viewerId', case when audience <> 'everyone' and private.can_watch(video.id) then auth.uid() end,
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

create or replace function public.get_playback_files(video_id uuid, access_key uuid, kind public.file_kind)
returns jsonb
language sql stable security definer set search_path = '' as $$
  select private.playable_files_json(videos, kind, with_details => true) from public.videos
  where id = video_id and videos.access_key = get_playback_files.access_key and private.can_watch(id);
$$;

create or replace function public.get_video(video_id uuid) returns jsonb
language plpgsql stable security definer set search_path = '' as $$
begin
  return (
    select private.video_json(videos) || jsonb_build_object(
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

create or replace function public.get_watch_page(video_id uuid) returns json
language plpgsql stable security definer set search_path = '' as $$
begin
  return (
    select json_build_object(
      'video', public.get_video(id),
      'creator', private.creator_json(creator_id),
      'marks', private.marks_json(id),
      'upNext', private.up_next(videos)
    )
    from public.videos where id = video_id and private.can_find(videos)
  );
end $$;
