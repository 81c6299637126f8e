-- A moderator can watch what they must judge. That does not make them one of its audience.

-- Whom its visibility admits. A stream's page is open before it starts, and while its recording is processed.
create function private.is_visible_to(video public.videos, viewer_id uuid) returns boolean
language sql immutable set search_path = '' as $$
  select video.creator_id is not distinct from viewer_id
    or (video.visibility <> 'Private' and (video.status = 'ready' or (video.is_stream and video.status <> 'failed')));
$$;

-- Who may watch it in their own right.
create function private.is_in_audience(video public.videos, viewer_id uuid) returns boolean
language plpgsql stable set search_path = '' as $$
begin
  if not private.is_visible_to(video, viewer_id) then
    return false;
  elsif video.audience = 'everyone' or video.creator_id = viewer_id then
    return true;
  end if;

  -- A buyer keeps it, whatever its audience has since become.
  return private.has_bought(viewer_id, video.id) or exists (
    select from private.held_tiers
    where fan_id = viewer_id and creator_id = video.creator_id and rank >= (select rank from public.tiers where id = video.tier_id)
  );
end $$;

-- It holds only in a moderator's own requests, so not for what the server counts, mails or sells.
create function private.must_judge(video public.videos, viewer_id uuid) returns boolean
language plpgsql stable set search_path = '' as $$
begin
  if (viewer_id = auth.uid()) is not true or not private.is_moderator() then
    return false;
  end if;

  return video.taken_down_because is not null
    or (video.is_submitted and private.needs_approval(video.creator_id))
    or exists (
      select from public.reports
      where video_id = video.id and private.is_to_decide(reports, viewer_id)
        -- A report of a comment or a chat line does not open a Private video.
        and (kind = 'video' or private.is_visible_to(video, viewer_id))
    );
end $$;

-- Who may open a video's page, with its thumbnail and its words.
create or replace function private.can_find(video public.videos, viewer_id uuid default auth.uid()) returns boolean
language plpgsql stable set search_path = '' as $$
begin
  return private.is_visible_to(video, viewer_id) or private.must_judge(video, viewer_id);
end $$;

-- The one rule for playback.
create or replace function private.can_watch(video_id uuid, viewer_id uuid default auth.uid()) returns boolean
language plpgsql stable security definer set search_path = '' as $$
declare
  video public.videos;
begin
  select * into video from public.videos where id = video_id;
  return found and (private.is_in_audience(video, viewer_id) or private.must_judge(video, viewer_id));
end $$;

create function private.keep_moderator_out() returns trigger
language plpgsql security definer set search_path = '' as $$
declare
  video uuid;
begin
  if not private.is_moderator() then
    return new;
  elsif tg_table_name = 'comment_likes' then
    video := (select video_id from public.comments where id = new.comment_id);
  else
    video := new.video_id;
  end if;

  perform from public.videos
  where id = video and private.must_judge(videos, auth.uid()) and not private.is_in_audience(videos, auth.uid());
  if not found then
    return new;
  -- The player adds to History unasked, so that is dropped without an error.
  elsif to_jsonb(new) ->> 'kind' is distinct from 'watched' then
    perform private.refuse(403, 'You are watching this as a moderator, so you cannot take part.');
  end if;
  return null;
end $$;

create trigger keep_moderator_out before insert or update of body on public.comments
  for each row execute function private.keep_moderator_out();
create trigger keep_moderator_out before insert on public.comment_likes
  for each row execute function private.keep_moderator_out();
create trigger keep_moderator_out before insert on public.marks
  for each row execute function private.keep_moderator_out();
create trigger keep_moderator_out before insert on public.stream_lines
  for each row execute function private.keep_moderator_out();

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
