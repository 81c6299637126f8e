-- Who may find a video, and who may watch it. Whatever is made from a video (files, captions,
-- comments, chat, notifications) asks these functions. Lists need not: they hold only listed
-- videos, or the caller's own.
--
--   can_find  = is_visible_to  or must_judge
--   can_watch = is_in_audience or must_judge

-- Who may open a video's page, and see its thumbnail, title and description.
create function private.can_find(video public.videos, viewer_id uuid default auth.uid()) returns boolean
language plpgsql stable set search_path = '' as $$
begin
  return private.is_visible_to(video, viewer_id) or private.must_judge(video, viewer_id);
end $$;

-- Who may play it. A null viewer is a visitor. Definer, to see videos that no policy admits.
create function private.can_watch(video_id uuid, viewer_id uuid default auth.uid()) returns boolean
language plpgsql stable security definer set search_path = '' as $$
declare
  video public.videos;
begin
  select * into video from public.videos where id = video_id;
  return found and (private.is_in_audience(video, viewer_id) or private.must_judge(video, viewer_id));
end $$;

grant execute on function private.can_watch to anon, authenticated;

-- Whom its visibility admits: its creator always, and anyone once it is ready and not Private. A
-- stream's page is also open before it starts, and while its recording is processed.
create function private.is_visible_to(video public.videos, viewer_id uuid) returns boolean
language sql immutable set search_path = '' as $$
  select video.creator_id is not distinct from viewer_id
    or (video.visibility <> 'Private' and (video.status = 'ready' or (video.is_stream and video.status <> 'failed')));
$$;

-- Who may watch it in their own right. It must be visible to them, and be free, or theirs, or
-- bought, or covered by their membership. billing/access.sql says which payments count.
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

-- A moderator may watch what they have to decide on: a video that is taken down, submitted for approval, or
-- reported. This holds only in their own requests, so not for what the server counts, mails or sells.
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

create function private.owns_video(video_id uuid) returns boolean
language sql stable set search_path = '' as $$
  select exists (select from public.videos where id = video_id and creator_id = (select auth.uid()));
$$;

grant execute on function private.owns_video to anon, authenticated;
