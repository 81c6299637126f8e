-- `app/features/billing/payments.server.ts` parses it.
create or replace function private.payment_json(payment public.payments) returns jsonb
language sql stable set search_path = '' as $$
  select jsonb_build_object(
    'id', payment.id,
    'fan', private.person_json(payment.fan_id),
    'creator', private.person_json(payment.creator_id),
    'kind', case when payment.membership_id is not null then 'Membership' when payment.is_for_call then 'Call' else 'Video' end,
    'isUpgrade', payment.is_upgrade,
    'videoId', case when private.can_watch(payment.video_id) then payment.video_id end,
    'title', payment.title,
    'currency', payment.currency,
    'amount', payment.amount,
    'tax', payment.tax,
    'refunded', payment.refunded,
    'owed', case when private.is_owed(payment) then payment.amount - payment.used - payment.refunded else 0 end,
    'dispute', payment.dispute,
    'lostBecause', payment.lost_because,
    'isInterrupted', payment.stands and payment.interrupted_at is not null and payment.lost_because is null,
    'receiptUrl', case when payment.fan_id = auth.uid() then payment.receipt_url end,
    'createdAt', payment.paid_at
  );
$$;

-- `app/features/billing/memberships.server.ts` parses it.
create or replace function private.membership_json(membership public.memberships) returns jsonb
language sql stable set search_path = '' as $$
  select jsonb_build_object(
    'id', membership.id,
    'fan', private.person_json(membership.fan_id),
    'creator', private.person_json(membership.creator_id),
    'status', case
      when membership.status = 'past_due' and membership.renews then 'overdue'
      when held.tier_id is null then 'expired'
      when membership.renews then 'active'
      else 'ending'
    end,
    'tier', private.tier_json(coalesce(held.tier_id, case when last_month.lost_because is not null then last_month.tier_id end, membership.tier_id)),
    'nextTier', private.tier_json(membership.tier_id),
    'price', membership.price,
    'currency', membership.currency,
    'addsTax', membership.adds_tax,
    'periodStart', membership.period_start,
    'periodEnd', membership.period_end,
    -- Lowest first, at the prices that were paid.
    'heldTiers', array(
      select private.tier_json(tier_id) || jsonb_build_object('price', tier_price) from private.held_tiers
      where membership_id = membership.id order by rank
    ),
    'heldUntil', held.held_until,
    'lostBecause', last_month.lost_because,
    'isLive', membership.is_live,
    'isGift', membership.is_gift,
    'hasFreeMonth', membership.has_free_month,
    'sharesEmail', exists (select from public.shared_emails where fan_id = membership.fan_id and creator_id = membership.creator_id),
    'createdAt', membership.created_at
  )
  from (select) one_row left join (
    select tier_id, held_until from private.held_tiers where membership_id = membership.id order by rank desc, held_until desc limit 1
  ) held on true left join (
    select tier_id, lost_because from public.payments where membership_id = membership.id and not is_upgrade
    order by covers_until desc limit 1
  ) last_month on true;
$$;

-- One whose creator has deleted their account stays for the rest of its month, to say what became of it.
create or replace function public.list_memberships(creator uuid default null) returns jsonb
language sql stable security definer set search_path = '' as $$
  select to_jsonb(array(
    select private.membership_json(memberships) from private.shown_memberships shown join public.memberships using (id)
    where shown.fan_id = auth.uid() and (creator is null or shown.creator_id = creator)
      and (shown.creator_id is not null or shown.period_end > now())
    order by shown.is_live desc, shown.is_gift, shown.created_at desc
  ));
$$;
