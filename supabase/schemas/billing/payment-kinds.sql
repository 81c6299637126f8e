-- What a payment can be for. A feature that sells something adds a row in its own folder, and gives
-- that name to `singlePaymentOf` at checkout. The last four columns name functions of that feature.
create table private.payment_kinds (
  name text primary key,
  -- The badge in lists of payments.
  label text not null,
  -- What a refund does to the fan, which the creator reads before making one.
  refund_effect text not null,
  -- (payment) returns payment. Delivers what a new payment bought, just before the payment is stored.
  -- It clears `is_unwanted` if it could deliver, and sets it if the payment is to be refunded.
  on_paid text,
  -- (payment). The payment is refunded in full, disputed or unwanted. This is called again at each sync.
  on_reversed text,
  -- (id of a Stripe Checkout session). It expired unpaid. This too is called again at each sync.
  on_expired text,
  -- (creator's id) returns boolean. Whether they offer things of this kind to members only.
  is_member_benefit text
);

alter table private.payment_kinds enable row level security;

-- Billing delivers these itself. An upgrade pays the difference to a higher tier, for the rest of a month.
insert into private.payment_kinds (name, label, refund_effect) values
  ('membership', 'Membership',
    'They lose what it paid for. If that is the present month, the membership will not renew, and any upgrade on top is refunded too.'),
  ('upgrade', 'Membership', 'If it was for the present month, they return to the tier that they had, and renew there.'),
  ('video', 'Video', 'They lose the video.');

create function private.run_on_paid(payment public.payments) returns public.payments
language plpgsql set search_path = '' as $$
declare
  handler constant regproc := (select on_paid from private.payment_kinds where name = payment.kind);
begin
  if handler is not null then
    execute format('select * from %s($1)', handler) into payment using payment;
  end if;
  return payment;
end $$;

-- Definer, to read the kinds and run their private functions.
create function private.run_on_reversed() returns trigger
language plpgsql security definer set search_path = '' as $$
declare
  handler constant regproc := (select on_reversed from private.payment_kinds where name = new.kind);
begin
  if handler is not null then
    execute format('select %s($1)', handler) using new;
  end if;
  return null;
end $$;

-- Takes a list of `{ id, kind }`. Definer, to read the kinds and run their private functions.
create function public.record_expired_checkouts(checkouts jsonb) returns void
language plpgsql security definer set search_path = '' as $$
declare
  expired record;
begin
  for expired in
    select id, on_expired::regproc as handler
    from jsonb_to_recordset(checkouts) checkout (id text, kind text) join private.payment_kinds on name = kind
    where on_expired is not null
  loop
    execute format('select %s($1)', expired.handler) using expired.id;
  end loop;
end $$;

grant execute on function public.record_expired_checkouts to service_role;

-- Whether any other feature has something that this creator offers to members only.
create function private.has_other_benefits(creator uuid) returns boolean
language plpgsql stable set search_path = '' as $$
declare
  handler regproc;
  is_benefit boolean;
begin
  for handler in select is_member_benefit from private.payment_kinds where is_member_benefit is not null loop
    execute format('select %s($1)', handler) into is_benefit using creator;
    if is_benefit then
      return true;
    end if;
  end loop;
  return false;
end $$;
