-- A moderator can watch what they must judge. That does not make them one of its audience.

-- The one rule for playback.
create function private.can_watch(video_id uuid, viewer_id uuid default auth.uid()) returns boolean
language plpgsql stable security definer set search_path = '' as $$
declare
  video public.videos;
begin
  select * into video from public.videos where id = video_id;
  return found and (private.is_in_audience(video, viewer_id) or private.must_judge(video, viewer_id));
end $$;

grant execute on function private.can_watch to anon, authenticated;

create function private.owns_video(video_id uuid) returns boolean
language sql stable set search_path = '' as $$
  select exists (select from public.videos where id = video_id and creator_id = (select auth.uid()));
$$;

grant execute on function private.owns_video to anon, authenticated;

-- Who may open a video's page, with its thumbnail and its words.
create function private.can_find(video public.videos, viewer_id uuid default auth.uid()) returns boolean
language plpgsql stable set search_path = '' as $$
begin
  return private.is_visible_to(video, viewer_id) or private.must_judge(video, viewer_id);
end $$;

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
