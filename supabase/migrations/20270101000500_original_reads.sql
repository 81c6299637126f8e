-- `app/features/videos/original.server.ts` parses this. Viewers get only the chapters.
create function private.original_json(video public.videos) returns jsonb
language plpgsql stable set search_path = '' as $$
declare
  is_own boolean := coalesce(video.creator_id = auth.uid(), false);
  original public.originals;
begin
  select * into original from public.originals where video_id = video.id and contents is not null;
  return jsonb_build_object(
    'canRetry', is_own and video.status = 'failed' and private.can_retry(video),
    'fileChapters', case
      when original.shows_chapters and original.contents -> 'chapters' <> '[]' and private.can_watch(video.id)
        then original.contents -> 'chapters'
      else '[]'
    end,
    'original', case when is_own and original.contents is not null then jsonb_build_object(
      'notes', original.contents -> 'notes',
      'chapterCount', jsonb_array_length(original.contents -> 'chapters'),
      'showsChapters', original.shows_chapters,
      'damage', original.damage,
      'sound', private.sound_json(original)
    ) end
  );
end $$;

create or replace function public.get_video(video_id uuid) returns jsonb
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
