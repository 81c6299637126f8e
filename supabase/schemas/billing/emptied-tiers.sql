-- Nobody is renewed into a tier that has lost its last benefit, unless they were told first.

-- Tells a member, once, that the tier which they would renew into is empty. With under a day to go the warning is
-- too late, so the renewal is stopped.
create function private.warn_of_emptied_tier(membership public.memberships) returns void
language plpgsql set search_path = '' as $$
declare
  is_empty constant boolean := private.is_emptied(membership.tier_id);
  is_too_late constant boolean := membership.period_end < now() + interval '1 day';
begin
  if not membership.renews or private.is_ended(membership.tier_id)
    or not private.may_deal(membership.fan_id, membership.creator_id) then
    return;
  end if;

  update public.memberships set was_warned = is_empty, must_not_renew = is_empty and is_too_late
  where id = membership.id and was_warned <> is_empty;

  if found and is_empty then
    perform private.notify(membership.fan_id, 'tierEmptied', actor_id => membership.creator_id, facts => jsonb_build_object(
      'membershipId', membership.id, 'title', (select name from public.tiers where id = membership.tier_id),
      'amount', membership.price, 'currency', membership.currency, 'addsTax', membership.adds_tax,
      'renews', not is_too_late
    ));
  end if;
end $$;

create function private.is_emptied(tier uuid) returns boolean
language sql stable set search_path = '' as $$
  select exists (select from public.tiers where id = tier and has_had_benefits and not private.has_benefits(tiers));
$$;

-- Only benefits that the site itself delivers count. It cannot judge the features that a creator lists.
create function private.has_benefits(tier public.tiers) returns boolean
language sql stable set search_path = '' as $$
  select exists (
      select from public.tiers lower_tier join public.videos on tier_id = lower_tier.id
      where lower_tier.creator_id = tier.creator_id and lower_tier.rank <= tier.rank
        and visibility <> 'Private' and status <> 'failed'
    )
    or exists (select from public.sellers where profile_id = tier.creator_id and chats_need_membership)
    or private.has_other_benefits(tier.creator_id);
$$;
