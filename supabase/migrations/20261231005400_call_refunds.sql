-- A job makes the refund.
create function private.refund_call(refunded_call uuid) returns void
language sql set search_path = '' as $$
  update public.payments set is_unwanted = true where call_id = refunded_call;
  select private.enqueue('sync_customer', jsonb_build_object('customerId', customer_id))
  from public.payments where call_id = refunded_call;
$$;

-- It is refunded, unless it is the fan who cancels, and late.
create or replace function private.cancel_call(booked public.calls, canceller uuid) returns void
language plpgsql set search_path = '' as $$
begin
  update public.calls set status = 'cancelled' where id = booked.id;
  if canceller is distinct from booked.fan_id or private.is_flexible(booked) then
    perform private.refund_call(booked.id);
  end if;
end $$;

-- Whoever blocks or leaves counts as having cancelled: a fan until the call begins, and a creator
-- until it ends. A suspension is neither side's choice, so it always refunds.
create or replace function private.cancel_calls_of(person uuid, other uuid default null) returns void
language sql set search_path = '' as $$
  update public.calls set status = 'lapsed'
  where status = 'held' and person in (fan_id, creator_id) and (other is null or other in (fan_id, creator_id));

  select private.cancel_call(calls, case
    when not exists (select from public.accounts where profile_id = person and suspended_because is not null) then person
  end)
  from public.calls
  where status = 'confirmed' and now() < case when person = creator_id then ends_at else starts_at end
    and person in (fan_id, creator_id) and (other is null or other in (fan_id, creator_id));
$$;

-- Null for a free call.
create function private.call_payment_json(paid_call uuid) returns jsonb
language sql stable set search_path = '' as $$
  select jsonb_build_object(
    'amount', amount, 'tax', tax, 'currency', currency, 'refunded', refunded, 'dispute', dispute, 'isUnwanted', is_unwanted
  )
  from public.payments where call_id = paid_call;
$$;
