-- Tiers as pages show them. The definer functions read payout accounts and what members hold.

create function public.list_tiers_on_sale(creator uuid) returns jsonb
language sql stable security definer set search_path = '' as $$
  select to_jsonb(array(
    select private.tier_json(id) from public.tiers
    where creator_id = creator and not is_archived and private.can_be_paid(creator) order by rank
  ));
$$;

grant execute on function public.list_tiers_on_sale to anon, authenticated;

create function private.has_tiers_on_sale(creator uuid) returns boolean
language plpgsql stable security definer set search_path = '' as $$
begin
  if not exists (select from public.tiers where creator_id = creator and not is_archived) then
    return false;
  end if;
  return private.can_be_paid(creator);
end $$;

grant execute on function private.has_tiers_on_sale to anon, authenticated;

-- The creator's Memberships page: their payout account and all their tiers.
create function public.get_shop() returns jsonb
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

grant execute on function public.get_shop to authenticated;

-- `app/features/billing/tiers.server.ts` parses it.
create function private.tier_json(tier uuid) returns jsonb
language sql stable set search_path = '' as $$
  select jsonb_build_object(
    'id', id, 'name', name, 'price', price, 'features', features, 'rank', rank,
    'isArchived', is_archived, 'isEnded', ended_at is not null, 'isEmptied', private.is_emptied(id)
  )
  from public.tiers where id = tier;
$$;
