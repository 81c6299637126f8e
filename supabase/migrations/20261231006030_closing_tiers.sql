-- A tier is closed in two steps. Archived, it keeps its members and takes no more. Ended, it loses
-- them too, and their unused days are refunded.
alter table public.tiers
  add column ended_at timestamptz,
  -- Its videos go to the next tier that its creator adds.
  add column awaits_successor boolean not null default false,
  add constraint tiers_closed_when_archived check (is_archived or (ended_at is null and not awaits_successor));

revoke update (is_archived) on public.tiers from authenticated;

create index videos_by_tier on public.videos (tier_id) where tier_id is not null;

create function private.is_ended(tier uuid) returns boolean
language sql stable set search_path = '' as $$
  select exists (select from public.tiers where id = tier and ended_at is not null);
$$;

-- A successor that ranks higher unlocks them as they are, and a move would take them from the old members.
create function private.pass_videos_down(tier public.tiers, successor public.tiers) returns void
language sql set search_path = '' as $$
  update public.videos set tier_id = successor.id where tier_id = tier.id and successor.rank < tier.rank;
$$;

-- `videos_go` is `stay`, `everyone`, `next` for the next tier that is added, or the id of a tier on sale.
-- It can be called again for an archived tier. Definer, since nobody may write these columns directly.
create function public.close_tier(tier uuid, videos_go text default null, ends_memberships boolean default false)
returns void
language plpgsql security definer set search_path = '' as $$
declare
  closed public.tiers;
  successor public.tiers;
begin
  update public.tiers
  set is_archived = true, awaits_successor = videos_go is not distinct from 'next',
    ended_at = coalesce(ended_at, case when ends_memberships then now() end)
  where id = tier and creator_id = auth.uid()
  returning * into closed;
  if not found then
    perform private.refuse(404, 'Tier not found');
  end if;

  if videos_go = 'everyone' then
    update public.videos set audience = 'everyone', tier_id = null where tier_id = tier;
  elsif coalesce(videos_go, '') not in ('stay', 'next') and exists (select from public.videos where tier_id = tier) then
    select * into successor from public.tiers where id::text = videos_go and creator_id = auth.uid() and not is_archived;
    if not found then
      perform private.refuse(400, 'Choose who gets the videos of this tier');
    end if;
    perform private.pass_videos_down(closed, successor);
  end if;
end $$;

grant execute on function public.close_tier to authenticated;

create function private.succeed_archived_tiers() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  perform private.pass_videos_down(tiers, new) from public.tiers where creator_id = new.creator_id and awaits_successor;
  update public.tiers set awaits_successor = false where creator_id = new.creator_id and awaits_successor;
  return null;
end $$;

create trigger succeed_archived_tiers after insert on public.tiers
  for each row execute function private.succeed_archived_tiers();

-- The caller's own side as a creator.
create or replace function public.get_shop() returns jsonb
language sql stable security definer set search_path = '' as $$
  select jsonb_build_object(
    'bar', private.bar_to_publishing(auth.uid()),
    'seller', (
      select jsonb_build_object('stripeId', stripe_id, 'isReady', is_ready, 'chatsNeedMembership', chats_need_membership)
      from public.sellers where profile_id = auth.uid()
    ),
    'tiers', array(
      select private.tier_json(id) || jsonb_build_object(
        'memberCount', (
          select count(*) from (
            select distinct on (fan_id) tier_id from private.held_tiers where creator_id = auth.uid() order by fan_id, rank desc
          ) highest where tier_id = tiers.id
        ),
        'videoCount', (select count(*) from public.videos where tier_id = tiers.id),
        'awaitsSuccessor', awaits_successor
      )
      from public.tiers where creator_id = auth.uid() order by is_archived, rank
    )
  );
$$;

-- To move a membership to a tier or, with none, to resume it. The tier that is held keeps the price that it has had.
create or replace function public.get_plan_offer(membership uuid, tier uuid default null) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  own public.memberships;
  wanted record;
begin
  select * into own from public.memberships where id = membership and fan_id = auth.uid();
  if not found then
    perform private.refuse(404, 'Membership not found');
  end if;
  perform private.require_deal(own.creator_id);

  select name, coalesce(tier_price, price) as price into wanted
  from public.tiers left join private.held_tiers held on held.tier_id = id and membership_id = membership
  where id = coalesce(tier, own.tier_id) and tiers.creator_id = own.creator_id and ended_at is null
    and (tier is null or not is_archived or tier_price is not null);
  if not found then
    perform private.refuse(404, 'That tier is no longer offered.');
  end if;
  return private.offer_json(own.creator_id, wanted.name, wanted.price);
end $$;
