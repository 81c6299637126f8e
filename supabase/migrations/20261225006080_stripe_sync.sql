-- An event is only a cue. A job then reads all that Stripe holds for the customer and records it
-- whole, so events may be lost, doubled or out of order. All of it is for the server alone.

create table private.stripe_events (
  id text primary key,
  received_at timestamptz not null default now()
);

alter table private.stripe_events enable row level security;

-- When each search for missed events began.
create table private.reconciliations (
  began_at timestamptz primary key
);

alter table private.reconciliations enable row level security;

-- A dispute names only its charge. The Stripe account may have customers that are not this site's.
create function public.record_stripe_event(event_id text, customer text default null, charge text default null) returns void
language plpgsql security definer set search_path = '' as $$
begin
  insert into private.stripe_events (id) values (event_id) on conflict do nothing;
  if not found then
    return;
  elsif exists (select from public.customers where stripe_id = customer) then
    perform private.enqueue('sync_customer', jsonb_build_object('customerId', customer));
  elsif customer is null and charge is not null then
    perform private.enqueue('sync_customer', jsonb_build_object('chargeId', charge));
  end if;
end $$;

create function public.take_sync_ticket(customer text) returns int
language sql security definer set search_path = '' as $$
  update public.customers set last_ticket = last_ticket + 1 where stripe_id = customer returning last_ticket;
$$;

create function private.record_membership(customer public.customers, given public.memberships) returns void
language sql set search_path = '' as $$
  insert into public.memberships (
    stripe_id, customer_id, fan_id, creator_id, tier_id, price, currency, status, period_start, period_end,
    is_ending, is_gift, has_free_month, last_upgrade, created_at
  )
  select given.stripe_id, customer.stripe_id, customer.profile_id, tiers.creator_id, tiers.id, given.price, given.currency,
    given.status, given.period_start, given.period_end, given.is_ending, given.is_gift, given.has_free_month,
    given.last_upgrade, given.created_at
  from (select) one_row left join public.tiers on id = given.tier_id
  on conflict (stripe_id) do update set
    tier_id = excluded.tier_id, price = excluded.price, status = excluded.status,
    period_start = excluded.period_start, period_end = excluded.period_end, is_ending = excluded.is_ending,
    has_free_month = excluded.has_free_month, last_upgrade = excluded.last_upgrade, created_at = excluded.created_at;
$$;

-- Checkout may have stood open while things changed, or in two tabs. A payment is judged once, when it
-- is first seen, and an old one never: after a backup is restored, it was delivered long ago.
create function private.is_undeliverable(payment public.payments, membership public.memberships) returns boolean
language sql stable set search_path = '' as $$
  select payment.amount > 0 and payment.paid_at > now() - interval '3 days' and (
    not private.may_deal(payment.fan_id, payment.creator_id) or case
      when membership.id is null then private.has_bought(payment.fan_id, payment.video_id) or not exists (
        select from public.videos where id = payment.video_id and audience <> 'everyone' and private.can_find(videos, payment.fan_id)
      )
      -- A renewal.
      when not payment.is_upgrade and exists (select from public.payments where membership_id = membership.id) then false
      when (select is_archived from public.tiers where id = payment.tier_id) then true
      when payment.is_upgrade then (payment.covers_until > now() and payment.tier_price > (
        select max(tier_price) from private.held_tiers where membership_id = membership.id
      )) is not true
      else exists (
        select from private.held_tiers held join public.memberships other on id = membership_id
        where held.fan_id = payment.fan_id and held.creator_id = payment.creator_id and is_live and not is_gift
      )
    end
  );
$$;

create function private.record_payment(customer public.customers, given public.payments, subscription text) returns void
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
    stripe_id, charge_id, customer_id, fan_id, creator_id, membership_id, tier_id, tier_price, covers_until, is_upgrade, video_id, title,
    currency, amount, tax, fee, refunded, dispute, is_unwanted, receipt_url, paid_at
  )
  select given.stripe_id, given.charge_id, customer.stripe_id, given.fan_id, given.creator_id, membership.id, tiers.id,
    given.tier_price, given.covers_until, given.is_upgrade, given.video_id,
    coalesce(given.title, tiers.name, 'Membership'), given.currency, given.amount,
    given.tax, given.fee, given.refunded, given.dispute, private.is_undeliverable(given, membership), given.receipt_url, given.paid_at
  from (select) one_row left join public.tiers on id = given.tier_id;
end $$;

-- An upgrade is worth nothing once its month is refunded, so it is refunded too.
create function private.return_upgrades() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  update public.payments set is_unwanted = true
  where membership_id = new.membership_id and is_upgrade and covers_until = new.covers_until and covers_until > now()
    and tier_price > new.tier_price;
  return null;
end $$;

create trigger return_upgrades after update of refunded on public.payments
  for each row when (new.refunded > old.refunded and new.refunded >= new.amount and not new.is_unwanted)
  execute function private.return_upgrades();

-- Whether a subscription must be cancelled `now`, or at its period's `end`, from which the fan can resume it.
create function private.must_stop(membership public.memberships) returns text
language sql stable set search_path = '' as $$
  select case
    when not membership.is_live then null
    -- Stripe would go on trying the card, or has given up.
    when membership.status = 'unpaid' or (membership.status = 'past_due' and membership.is_ending) then 'now'
    -- Its portal would let a gift renew.
    when membership.is_gift and not membership.is_ending then 'now'
    when (select count(*) from public.accounts where profile_id in (membership.fan_id, membership.creator_id)) < 2 then 'now'
    -- A refund of an earlier month leaves it running, as does that of an upgrade which never counted.
    when exists (
      select from public.payments
      where membership_id = membership.id and not stands and not (is_upgrade and is_unwanted) and (
        dispute is not null or covers_until = (select max(covers_until) from public.payments where membership_id = membership.id)
      )
    ) then 'now'
    when not membership.is_ending and not private.may_deal(membership.fan_id, membership.creator_id)
      then case membership.status when 'past_due' then 'now' else 'end' end
  end;
$$;

-- `app/features/billing/stripe/settle.server.ts` parses it.
create function private.due_at_stripe(customer text) returns jsonb
language sql stable set search_path = '' as $$
  select jsonb_build_object(
    'toCancel', array(select stripe_id from public.memberships where customer_id = customer and private.must_stop(memberships) = 'now'),
    'toEnd', array(select stripe_id from public.memberships where customer_id = customer and private.must_stop(memberships) = 'end'),
    'toRefund', array(
      select charge_id from public.payments
      where customer_id = customer and is_unwanted and refunded < amount and dispute is null and charge_id is not null
    ),
    'toUpgrade', array(
      select jsonb_build_object('subscription', membership.stripe_id, 'upgrade', best.stripe_id, 'tierId', best.tier_id, 'price', tier_price)
      from public.memberships membership, lateral (
        select * from public.payments
        where membership_id = membership.id and is_upgrade and stands and covers_until > now() and tier_id is not null
        order by tier_price desc limit 1
      ) best
      where membership.customer_id = customer and is_live and private.must_stop(membership) is distinct from 'now'
        and best.stripe_id is distinct from last_upgrade
    )
  );
$$;

-- `app/features/billing/stripe/state.server.ts` makes the state. Gives what must now be done at
-- Stripe, and enqueues that unless the caller can see to it.
create function public.record_customer(customer_id text, ticket int, state jsonb, can_settle boolean) returns jsonb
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
  end if;

  due := private.due_at_stripe(customer_id);
  if not can_settle and jsonb_path_exists(due, '$.*[*]') then
    perform private.enqueue('sync_customer', jsonb_build_object('customerId', customer_id));
  end if;
  return due;
end $$;

grant execute on function public.record_stripe_event, public.take_sync_ticket, public.record_customer to service_role;

-- Has the person's memberships looked at, on either side. With nobody named, everyone's that are
-- overdue or must stop.
create function private.review_memberships(person uuid) returns void
language sql set search_path = '' as $$
  select private.enqueue('sync_customer', jsonb_build_object('customerId', customer_id)) from public.memberships
  where is_live
    and (person is null or person in (fan_id, creator_id) or fan_id is null or creator_id is null)
    and (period_end < now() or private.must_stop(memberships) is not null);
$$;

-- By a job, since a creator can have any number of members. The trigger names the person's column.
create function private.enqueue_review() returns trigger
language plpgsql security definer set search_path = '' as $$
declare
  person uuid := to_jsonb(coalesce(new, old)) ->> tg_argv[0];
begin
  if exists (select from public.memberships where is_live and person in (fan_id, creator_id)) then
    perform private.enqueue('review_memberships', jsonb_build_object('profileId', person));
  end if;
  return null;
end $$;

create trigger review_memberships after insert on public.blocks
  for each row execute function private.enqueue_review('blocker_id');

create trigger review_memberships after update of suspended_because or delete on public.accounts
  for each row execute function private.enqueue_review('profile_id');
