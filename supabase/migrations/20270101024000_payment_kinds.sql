-- Stores each payment's kind, in place of the columns that it was inferred from.
create table private.payment_kinds (
  name text primary key,
  label text not null,
  refund_effect text not null,
  on_paid text,
  on_reversed text,
  on_expired text,
  is_member_benefit text
);

alter table private.payment_kinds enable row level security;

insert into private.payment_kinds (name, label, refund_effect) values
  ('membership', 'Membership',
    'They lose what it paid for. If that is the present month, the membership will not renew, and any upgrade on top is refunded too.'),
  ('upgrade', 'Membership', 'If it was for the present month, they return to the tier that they had, and renew there.'),
  ('video', 'Video', 'They lose the video.');

insert into private.payment_kinds (name, label, refund_effect, on_paid, on_reversed, on_expired, is_member_benefit)
values (
  'call', 'Call', 'If the call is still ahead, it is cancelled.',
  'private.confirm_paid_call', 'private.undo_paid_call', 'private.release_hold', 'private.has_calls_for_members'
);

-- A deleted video or call has left null in its column. Memberships are never deleted.
alter table public.payments add column kind text references private.payment_kinds;
update public.payments set kind = case
  when is_for_call then 'call'
  when membership_id is null then 'video'
  when is_upgrade then 'upgrade'
  else 'membership'
end;
alter table public.payments alter column kind set not null;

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
    and not exists (
      select from public.payments base
      where base.membership_id = membership.id and base.covers_until = payment.covers_until and base.tier_price < payment.tier_price
        and not base.stands and (base.kind = 'membership' or (base.dispute is not null and not base.is_unwanted))
    );

-- `call_id` was copied from the call whose `checkout_id` is the payment's `stripe_id`, so the link remains.
drop trigger confirm_paid_call on public.payments;
drop trigger cancel_unpaid_call on public.payments;
drop trigger settle_repaid_claim on public.payments;
alter table public.payments drop column is_upgrade, drop column is_for_call, drop column call_id;
