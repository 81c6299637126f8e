-- What is recorded from Stripe, and what must then be done there.

-- No day is paid for twice. Whoever still has access, by a gift or an earlier membership, carries it
-- over, and is first charged when it ends.
create or replace function public.get_tier_offer(tier uuid) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  wanted public.tiers := private.tier_on_sale(tier);
begin
  perform private.require_deal(wanted.creator_id);
  if exists (select from public.memberships where fan_id = auth.uid() and creator_id = wanted.creator_id and is_live and not is_gift) then
    perform private.refuse(409, 'You are already a member. Change your plan under Subscriptions.');
  end if;

  return private.offer_json(wanted.creator_id, wanted.name, wanted.price) || jsonb_build_object('carried', (
    -- A gift's price is 0.
    select jsonb_build_object('tierId', tier_id, 'price', coalesce(nullif(tier_price, 0), price), 'until', held_until)
    from private.held_tiers held join public.tiers on id = tier_id
    where fan_id = auth.uid() and held.creator_id = wanted.creator_id
    order by held_until desc, held.rank desc limit 1
  ));
end $$;

create or replace function private.record_membership(customer public.customers, given public.memberships) returns void
language sql set search_path = '' as $$
  insert into public.memberships as known (
    stripe_id, customer_id, fan_id, creator_id, tier_id, price, currency, status, period_start, period_end,
    is_ending, is_gift, has_free_month, last_upgrade, adds_tax, created_at
  )
  select given.stripe_id, customer.stripe_id, customer.profile_id, tiers.creator_id, tiers.id, given.price, given.currency,
    given.status, given.period_start, given.period_end, given.is_ending, given.is_gift, given.has_free_month,
    given.last_upgrade, given.adds_tax, given.created_at
  from (select) one_row left join public.tiers on id = given.tier_id
  on conflict (stripe_id) do update set
    tier_id = excluded.tier_id, price = excluded.price, status = excluded.status,
    period_start = excluded.period_start, period_end = excluded.period_end, is_ending = excluded.is_ending,
    has_free_month = excluded.has_free_month, last_upgrade = excluded.last_upgrade, created_at = excluded.created_at,
    adds_tax = excluded.adds_tax, must_not_renew = known.must_not_renew and not excluded.is_ending;
$$;

-- Checkout may have stood open while things changed, or in two tabs. A payment is judged once, when it
-- is first seen. An old one is taken as delivered, since a restored backup sees it again for the first time.
create or replace function private.is_undeliverable(payment public.payments, membership public.memberships) returns boolean
language sql stable set search_path = '' as $$
  with judged (is_recent, cannot_deal, is_archived) as (
    select payment.paid_at > now() - interval '3 days', not private.may_deal(payment.fan_id, payment.creator_id),
      exists (select from public.tiers where id = payment.tier_id and is_archived)
  )
  select case
    when membership.id is null then private.has_bought(payment.fan_id, payment.video_id) or is_recent and (cannot_deal or not exists (
      select from public.videos where id = payment.video_id and audience <> 'everyone' and private.can_find(videos, null)
    ))
    -- Whatever its age, unless Stripe shows that an upgrade was applied of which there is no record here.
    when payment.is_upgrade then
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

create or replace function private.record_payment(customer public.customers, given public.payments, subscription text) returns void
language plpgsql set search_path = '' as $$
declare
  membership public.memberships;
begin
  update public.payments
  set refunded = given.refunded, dispute = given.dispute, receipt_url = given.receipt_url,
    covers_until = given.covers_until, paid_at = given.paid_at
  where stripe_id = given.stripe_id;
  if found then
    return;
  end if;

  select * into membership from public.memberships where stripe_id = subscription;
  given.is_upgrade := given.is_upgrade is true;
  given.fan_id := customer.profile_id;
  given.creator_id := (select id from public.profiles where id = coalesce(membership.creator_id, given.creator_id));
  given.video_id := (select id from public.videos where id = given.video_id);

  insert into public.payments (
    stripe_id, charge_id, customer_id, fan_id, creator_id, membership_id, tier_id, tier_price, covers_until, is_upgrade,
    video_id, awaited_at, title, currency, amount, tax, fee, refunded, dispute, is_unwanted, receipt_url, paid_at
  )
  select given.stripe_id, given.charge_id, customer.stripe_id, given.fan_id, given.creator_id, membership.id, tiers.id,
    given.tier_price, given.covers_until, given.is_upgrade,
    given.video_id, private.expected_start(given.video_id, given.paid_at),
    coalesce(given.title, tiers.name, 'Membership'), given.currency, given.amount,
    given.tax, given.fee, given.refunded, given.dispute, private.is_undeliverable(given, membership), given.receipt_url, given.paid_at
  from (select) one_row left join public.tiers on id = given.tier_id;
end $$;

-- The tiers that fans hold at this moment. The last period of a membership that is to renew has
-- three days' grace, for a card that fails or news that is late.
create or replace view private.held_tiers as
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
    -- An upgrade falls with its month, or with a disputed upgrade under it. One that follows a refunded
    -- upgrade has paid the whole difference.
    and not exists (
      select from public.payments base
      where base.membership_id = membership.id and base.covers_until = payment.covers_until and base.tier_price < payment.tier_price
        and not base.stands and (not base.is_upgrade or (base.dispute is not null and not base.is_unwanted))
    );

-- What was built on a payment is worth nothing once that is refunded: an upgrade, which is refunded
-- too, and the days that a later membership carried over.
create or replace function private.return_upgrades() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  update public.payments set is_unwanted = true
  where membership_id = new.membership_id and is_upgrade and covers_until = new.covers_until and covers_until > now()
    and tier_price > new.tier_price;

  update public.payments set is_unwanted = true
  where fan_id = new.fan_id and creator_id = new.creator_id and membership_id <> new.membership_id and tier_id = new.tier_id
    and amount = 0 and paid_at between new.paid_at and new.covers_until and new.covers_until > now()
    and exists (select from public.memberships where id = membership_id and not is_gift);
  return null;
end $$;

-- The payment whose tier a membership must be moved to for its renewal, if it has not been yet: a new
-- upgrade or, when the last one has been refunded, what is left under it.
create function private.due_move(membership public.memberships) returns setof public.payments
language sql stable rows 1 set search_path = '' as $$
  select * from (
    select * from public.payments
    where membership_id = membership.id and stands and covers_until > now() and tier_id is not null
    order by tier_price desc limit 1
  ) best
  where stripe_id is distinct from membership.last_upgrade and (is_upgrade or exists (
    select from public.payments fallen
    where fallen.stripe_id = membership.last_upgrade and not fallen.stands
      and fallen.covers_until > now() and fallen.tier_id = membership.tier_id
  ));
$$;

create function private.renews_into_ended_tier(membership public.memberships) returns boolean
language sql stable set search_path = '' as $$
  select membership.renews and private.is_ended(coalesce((select tier_id from private.due_move(membership)), membership.tier_id));
$$;

-- Whether a subscription must be cancelled `now`, or at its period's `end`, from which the fan can resume it.
create or replace function private.must_stop(membership public.memberships) returns text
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
        when is_upgrade then dispute is not null and not is_unwanted
        else dispute is not null or covers_until = (select max(covers_until) from public.payments where membership_id = membership.id)
      end
    ) then 'now'
    when not membership.is_ending and (
      membership.must_not_renew or private.renews_into_ended_tier(membership)
      or not private.may_deal(membership.fan_id, membership.creator_id)
    ) then case membership.status when 'past_due' then 'now' else 'end' end
  end;
$$;

create function private.is_owed(payment public.payments) returns boolean
language sql immutable set search_path = '' as $$
  select payment.is_unwanted and payment.refunded < payment.amount - payment.used
    and payment.dispute is null and payment.charge_id is not null;
$$;

-- `app/features/billing/stripe/settle.server.ts` parses it.
create or replace function private.due_at_stripe(customer text) returns jsonb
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

-- `app/features/billing/stripe/state.server.ts` makes the state. Gives what must now be done at
-- Stripe, and enqueues that unless the caller can see to it.
create or replace function public.record_customer(customer_id text, ticket int, state jsonb, can_settle boolean) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  customer public.customers;
  item jsonb;
  due jsonb;
begin
  update public.customers set recorded_ticket = ticket where stripe_id = customer_id and recorded_ticket < ticket
  returning * into customer;

  if found then
    perform private.record_membership(customer, given)
    from jsonb_populate_recordset(null::public.memberships, state -> 'memberships') given;
    for item in select jsonb_array_elements(state -> 'payments') loop
      perform private.record_payment(customer, jsonb_populate_record(null::public.payments, item), item ->> 'subscription');
    end loop;

    perform private.make_good(payment, now()) from public.payments payment where payment.customer_id = customer.stripe_id and stands;
    perform private.warn_of_emptied_tier(membership) from public.memberships membership where membership.customer_id = customer.stripe_id;
  end if;

  due := private.due_at_stripe(customer_id);
  if not can_settle and jsonb_path_exists(due, '$.*[*]') then
    perform private.enqueue('sync_customer', jsonb_build_object('customerId', customer_id));
  end if;
  return due;
end $$;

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

create trigger notify_of_stopped_renewal after update of is_ending on public.memberships
  for each row when (old.renews and new.is_ending and new.is_live and new.creator_id is not null)
  execute function private.notify_of_stopped_renewal();
