-- The tiers that fans hold at this moment. The last period of a membership that is to renew has
-- three days' grace, for a card that fails or news that is late.
create view private.held_tiers as
  select membership.id as membership_id, membership.fan_id, membership.creator_id, tiers.id as tier_id, rank, tier_price, held_until
  from public.memberships membership
  join public.payments payment on payment.membership_id = membership.id
  join public.tiers on tiers.id = payment.tier_id
  cross join lateral (
    select covers_until + case
      when renews and covers_until = (select max(covers_until) from public.payments where membership_id = membership.id)
      then interval '3 days' else interval '0'
    end as held_until
  ) grace
  where stands and covers_until > now() - interval '3 days' and held_until > now()
    -- An upgrade falls with what it was built on.
    and not exists (
      select from public.payments base
      where base.membership_id = membership.id and base.covers_until = payment.covers_until and base.tier_price < payment.tier_price
        and not base.stands and not (base.is_upgrade and base.is_unwanted)
    );

create function private.is_member(fan uuid, creator uuid) returns boolean
language plpgsql stable set search_path = '' as $$
begin
  return exists (select from private.held_tiers where fan_id = fan and creator_id = creator);
end $$;

create function private.has_bought(fan uuid, video uuid) returns boolean
language plpgsql stable set search_path = '' as $$
begin
  return exists (select from public.payments where video_id = video and fan_id = fan and stands);
end $$;

-- Who may open a video's page, with its thumbnail and its words.
create function private.can_find(video public.videos, viewer_id uuid default auth.uid()) returns boolean
language sql immutable set search_path = '' as $$
  select video.creator_id is not distinct from viewer_id or (video.visibility <> 'Private' and video.status = 'ready');
$$;

-- The one rule for playback.
create or replace function private.can_watch(video_id uuid, viewer_id uuid default auth.uid()) returns boolean
language plpgsql stable security definer set search_path = '' as $$
declare
  video public.videos;
begin
  select * into video from public.videos where id = video_id;
  if not found or not private.can_find(video, viewer_id) then
    return false;
  elsif video.audience = 'everyone' or video.creator_id = viewer_id then
    return true;
  end if;

  -- A buyer keeps it, whatever its audience has since become.
  return private.has_bought(viewer_id, video.id)
    or exists (
      select from private.held_tiers
      where fan_id = viewer_id and creator_id = video.creator_id and rank >= (select rank from public.tiers where id = video.tier_id)
    )
    -- A moderator has to see what was reported.
    or exists (
      select from public.reports, public.accounts
      where reports.video_id = video.id and outcome is null and reporter_id is distinct from viewer_id
        and profile_id = viewer_id and is_moderator
    );
end $$;

drop policy "Authors, and those who read the video, read its comments" on public.comments;
create policy "Authors, and those who read and may watch the video, read them" on public.comments
  for select to anon, authenticated
  using (author_id = (select auth.uid()) or (exists (select from public.videos where id = video_id) and private.can_watch(video_id)));

-- A locked video can be reported for its title or its thumbnail.
create or replace function private.report_subject(kind public.report_kind, subject uuid)
returns table (person_id uuid, video_id uuid, excerpt text)
language sql stable set search_path = '' as $$
  select creator_id, id, concat_ws(e'\n', title, nullif(description, '')) from public.videos
  where kind = 'video' and id = subject and private.can_find(videos)
  union all
  select author_id, video_id, body from public.comments
  where kind = 'comment' and id = subject and private.can_watch(video_id)
  union all
  select sender_id, null, body from public.messages join public.chat_members using (chat_id)
  where kind = 'message' and id = subject and profile_id = auth.uid() and sender_id is not null
  union all
  select id, null, concat_ws(e'\n', full_name, nullif(description, '')) from public.profiles
  where kind = 'person' and id = subject;
$$;
