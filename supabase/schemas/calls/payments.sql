-- A payment for a call is named after the call's time, on the fan's clocks, and follows a move.

create function public.note_call_checkout(call_id uuid, checkout text) returns void
language sql security definer set search_path = '' as $$
  update public.calls set checkout_id = checkout where id = call_id and status = 'held';
$$;

grant execute on function public.note_call_checkout to service_role;

create function public.release_holds(expired_checkouts jsonb) returns void
language sql security definer set search_path = '' as $$
  update public.calls set status = 'lapsed'
  where status = 'held' and checkout_id in (select jsonb_array_elements_text(expired_checkouts));
$$;

grant execute on function public.release_holds to service_role;

-- A payment confirms its call if the slot is still held. Otherwise it is refunded.
create function private.confirm_paid_call() returns trigger
language plpgsql security definer set search_path = '' as $$
declare
  booked public.calls;
begin
  select * into booked from public.calls where checkout_id = new.stripe_id;
  if found then
    new.call_id := booked.id;
    new.is_for_call := true;
    new.title := private.call_title(booked);
    update public.calls set status = 'confirmed'
    where id = booked.id and status = 'held' and starts_at > now() and private.may_deal(fan_id, creator_id)
      and new.refunded < new.amount and new.dispute is null;
    new.is_unwanted := not found;
  end if;
  return new;
end $$;

-- As when the creator refunds it under Earnings. If a dispute is won, what the fan could have had back is then refunded.
create function private.cancel_unpaid_call() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  perform private.cancel_call(calls, new.fan_id) from public.calls
  where id = new.call_id and status = 'confirmed' and starts_at > now();
  return null;
end $$;

-- Such as "30-minute call on Jan 5, 2027, 6:00 PM GMT+9".
create function private.call_title(booked public.calls) returns text
language plpgsql stable set search_path = '' as $$
declare
  utc timestamp := booked.starts_at at time zone 'UTC';
  clock timestamp := utc;
  shift interval;
begin
  begin
    clock := booked.starts_at at time zone booked.fan_zone;
  exception when invalid_parameter_value then
    -- Node knows some zones that Postgres does not. UTC is still true.
    null;
  end;
  shift := greatest(clock - utc, utc - clock);

  return format(
    '%s-minute call on %s %s',
    (extract(epoch from booked.ends_at - booked.starts_at) / 60)::int,
    to_char(clock, 'Mon FMDD, YYYY, FMHH12:MI AM'),
    case
      when clock = utc then 'UTC'
      else 'GMT' || case when clock > utc then '+' else '-' end || replace(to_char(shift, 'FMHH24:MI'), ':00', '')
    end
  );
end $$;

create function private.retitle_call_payment() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  update public.payments set title = private.call_title(new) where call_id = new.id;
  return null;
end $$;

-- A job makes the refund.
create function private.refund_call(refunded_call uuid) returns void
language sql set search_path = '' as $$
  update public.payments set is_unwanted = true where call_id = refunded_call;
  select private.enqueue('sync_customer', jsonb_build_object('customerId', customer_id))
  from public.payments where call_id = refunded_call;
$$;

-- Null for a free call.
create function private.call_payment_json(paid_call uuid) returns jsonb
language sql stable set search_path = '' as $$
  select jsonb_build_object(
    'amount', amount, 'tax', tax, 'currency', currency, 'refunded', refunded, 'dispute', dispute, 'isUnwanted', is_unwanted
  )
  from public.payments where call_id = paid_call;
$$;
