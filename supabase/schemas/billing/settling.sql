-- What is recorded from Stripe, and what must then be done there.

-- Checkout may have stood open while things changed, or in two tabs. A payment is judged once, when it
-- is first seen. An old one is taken as delivered, since a restored backup sees it again for the first time.
create function private.is_undeliverable(payment public.payments, membership public.memberships) returns boolean
language sql stable set search_path = '' as $$
  with judged (is_recent, cannot_deal, is_archived) as (
    select payment.paid_at > now() - interval '3 days', not private.may_deal(payment.fan_id, payment.creator_id),
      exists (select from public.tiers where id = payment.tier_id and is_archived)
  )
  select case
    when payment.kind = 'video' then private.has_bought(payment.fan_id, payment.video_id) or is_recent and (cannot_deal or not exists (
      select from public.videos where id = payment.video_id and audience <> 'everyone' and private.can_find(videos, null)
    ))
    -- Billing has nothing to deliver. Unless the kind's `on_paid` has, it is refunded as a lost item would be.
    when membership.id is null then is_recent or coalesce(payment.covers_until > now(), payment.paid_at > now() - interval '90 days')
    -- An upgrade is judged at any age, unless the last one that Stripe applied is unknown here, as after a restore.
    when payment.kind = 'upgrade' then
      (membership.last_upgrade is null or exists (select from public.payments where stripe_id = membership.last_upgrade))
      and (cannot_deal or is_archived or (payment.covers_until > now() and payment.tier_price > (
        select max(tier_price) from private.held_tiers where membership_id = membership.id
      )) is not true)
    when membership.is_gift or not is_recent then false
    -- A renewal that came before it could be stopped.
    when exists (select from public.payments where membership_id = membership.id) then payment.amount > 0 and (
      cannot_deal or membership.must_not_renew or (private.is_emptied(payment.tier_id) and not membership.was_warned)
    )
    else cannot_deal or (is_archived and payment.amount > 0) or exists (
      select from private.held_tiers held join public.memberships other on id = membership_id
      where held.fan_id = payment.fan_id and held.creator_id = payment.creator_id and is_live and not is_gift
    )
  end
  from judged;
$$;

-- What was built on a payment is worth nothing once that is refunded: an upgrade, which is refunded
-- too, and the days that a later membership carried over.
create function private.return_upgrades() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  update public.payments set is_unwanted = true
  where membership_id = new.membership_id and kind = 'upgrade' and covers_until = new.covers_until and covers_until > now()
    and tier_price > new.tier_price;

  update public.payments set is_unwanted = true
  where fan_id = new.fan_id and creator_id = new.creator_id and membership_id <> new.membership_id and tier_id = new.tier_id
    and amount = 0 and paid_at between new.paid_at and new.covers_until and new.covers_until > now()
    and exists (select from public.memberships where id = membership_id and not is_gift);
  return null;
end $$;

-- Whether a subscription must be cancelled `now`, or at its period's `end`, from which the fan can resume it.
create function private.must_stop(membership public.memberships) returns text
language sql stable set search_path = '' as $$
  select case
    when not membership.is_live then null
    -- Stripe would go on trying the card, or has given up.
    when membership.status = 'unpaid' or (membership.status = 'past_due' and membership.is_ending) then 'now'
    -- Its portal would let a gift renew. And a paying membership carries over what is left of one.
    when membership.is_gift and (not membership.is_ending or exists (
      select from public.memberships
      where fan_id = membership.fan_id and creator_id = membership.creator_id and is_live and not is_gift
    )) then 'now'
    when not private.is_in_good_standing(membership.creator_id)
      or not exists (select from public.accounts where profile_id = membership.fan_id) then 'now'
    -- A refund of an earlier month leaves it running, as does that of an upgrade.
    when exists (
      select from public.payments
      where membership_id = membership.id and not stands and case
        when kind = 'upgrade' then dispute is not null and not is_unwanted
        else dispute is not null or covers_until = (select max(covers_until) from public.payments where membership_id = membership.id)
      end
    ) then 'now'
    when not membership.is_ending and (
      membership.must_not_renew or private.renews_into_ended_tier(membership)
      or not private.may_deal(membership.fan_id, membership.creator_id)
    ) then case membership.status when 'past_due' then 'now' else 'end' end
  end;
$$;

-- `app/features/billing/stripe/settle.server.ts` parses it.
create function private.due_at_stripe(customer text) returns jsonb
language sql stable set search_path = '' as $$
  select jsonb_build_object(
    'toCancel', array(select stripe_id from public.memberships where customer_id = customer and private.must_stop(memberships) = 'now'),
    'toEnd', array(select stripe_id from public.memberships where customer_id = customer and private.must_stop(memberships) = 'end'),
    'toRefund', array(
      select jsonb_build_object('charge', charge_id, 'used', used) from public.payments
      where customer_id = customer and private.is_owed(payments)
    ),
    'toMove', array(
      select jsonb_build_object('subscription', membership.stripe_id, 'payment', best.stripe_id, 'tierId', best.tier_id, 'price', tier_price)
      from public.memberships membership, private.due_move(membership) best
      where membership.customer_id = customer and is_live and private.must_stop(membership) is distinct from 'now'
    )
  );
$$;

-- The payment whose tier a membership must be moved to for its renewal, if it has not been yet: a new
-- upgrade or, when the last one has been refunded, what is left under it.
create function private.due_move(membership public.memberships) returns setof public.payments
language sql stable rows 1 set search_path = '' as $$
  select * from (
    select * from public.payments
    where membership_id = membership.id and stands and covers_until > now() and tier_id is not null
    order by tier_price desc limit 1
  ) best
  where stripe_id is distinct from membership.last_upgrade and (kind = 'upgrade' or exists (
    select from public.payments fallen
    where fallen.stripe_id = membership.last_upgrade and not fallen.stands
      and fallen.covers_until > now() and fallen.tier_id = membership.tier_id
  ));
$$;

create function private.renews_into_ended_tier(membership public.memberships) returns boolean
language sql stable set search_path = '' as $$
  select membership.renews and private.is_ended(coalesce((select tier_id from private.due_move(membership)), membership.tier_id));
$$;

create function private.is_owed(payment public.payments) returns boolean
language sql immutable set search_path = '' as $$
  select payment.is_unwanted and payment.refunded < payment.amount - payment.used
    and payment.dispute is null and payment.charge_id is not null;
$$;

-- A fan who did not ask for their membership to end is told that it will. A block is not named.
create function private.notify_of_stopped_renewal() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  if private.is_ended(new.tier_id) then
    perform private.notify(new.fan_id, 'nextTierEnded', actor_id => new.creator_id, facts => jsonb_build_object(
      'membershipId', new.id, 'title', (select name from public.tiers where id = new.tier_id)
    ));
  elsif not private.is_in_good_standing(new.fan_id)
    or exists (select from public.blocks where blocker_id = new.creator_id and blocked_id = new.fan_id) then
    perform private.notify(new.fan_id, 'renewalStopped', facts => jsonb_build_object(
      'membershipId', new.id, 'creator', (select full_name from public.profiles where id = new.creator_id)
    ));
  end if;
  return null;
end $$;
