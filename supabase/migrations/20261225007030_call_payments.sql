create function public.note_call_checkout(call_id uuid, checkout text) returns void
language sql security definer set search_path = '' as $$
  update public.calls set checkout_id = checkout where id = call_id and status = 'held';
$$;

create function public.release_holds(expired_checkouts jsonb) returns void
language sql security definer set search_path = '' as $$
  update public.calls set status = 'lapsed'
  where status = 'held' and checkout_id in (select jsonb_array_elements_text(expired_checkouts));
$$;

grant execute on function public.note_call_checkout, public.release_holds to service_role;

-- A payment confirms its call if the slot is still held. Otherwise it is refunded.
create function private.confirm_paid_call() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  select id into new.call_id from public.calls where checkout_id = new.stripe_id;
  if found then
    new.is_for_call := true;
    update public.calls set status = 'confirmed'
    where id = new.call_id and status = 'held' and starts_at > now() and private.may_deal(fan_id, creator_id)
      and new.refunded < new.amount and new.dispute is null;
    new.is_unwanted := not found;
  end if;
  return new;
end $$;

create trigger confirm_paid_call before insert on public.payments
  for each row when (new.membership_id is null and new.video_id is null) execute function private.confirm_paid_call();

-- As when the creator refunds it under Earnings. If a dispute is won, what the fan could have had back is then refunded.
create function private.cancel_unpaid_call() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  perform private.cancel_call(calls, new.fan_id) from public.calls
  where id = new.call_id and status = 'confirmed' and starts_at > now();
  return null;
end $$;

create trigger cancel_unpaid_call after update on public.payments
  for each row when (new.call_id is not null and old.stands and not new.stands) execute function private.cancel_unpaid_call();

-- It is refunded, unless it is the fan who cancels, and late.
create function private.cancel_call(booked public.calls, canceller uuid) returns void
language plpgsql set search_path = '' as $$
begin
  update public.calls set status = 'cancelled' where id = booked.id;
  if canceller is distinct from booked.fan_id or private.is_flexible(booked) then
    update public.payments set is_unwanted = true where call_id = booked.id;
    perform private.enqueue('sync_customer', jsonb_build_object('customerId', customer_id))
    from public.payments where call_id = booked.id;
  end if;
end $$;

-- `expects_refund` is what the page promised, which the clock may since have overtaken.
-- Definer, since nobody may write the table.
create function public.cancel_call(call_id uuid, expects_refund boolean default false) returns void
language plpgsql security definer set search_path = '' as $$
declare
  booked public.calls := private.hold_call(call_id, auth.uid());
begin
  if booked.fan_id = auth.uid() and booked.starts_at <= now() then
    perform private.refuse(409, 'This call has begun.');
  elsif booked.fan_id = auth.uid() and expects_refund and not private.is_flexible(booked) then
    perform private.refuse(409, 'The call is now under 24 hours away, so it would not be refunded. Reload the page to cancel anyway.');
  end if;
  perform private.cancel_call(booked, auth.uid());
end $$;

grant execute on function public.cancel_call to authenticated;

-- Whoever blocks, is suspended or leaves counts as having cancelled.
create function private.cancel_calls_of(person uuid, other uuid default null) returns void
language sql set search_path = '' as $$
  update public.calls set status = 'lapsed'
  where status = 'held' and person in (fan_id, creator_id) and (other is null or other in (fan_id, creator_id));

  select private.cancel_call(calls, person) from public.calls
  where status = 'confirmed' and starts_at > now()
    and person in (fan_id, creator_id) and (other is null or other in (fan_id, creator_id));
$$;

create function private.cancel_calls() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  if tg_table_name = 'blocks' then
    perform private.cancel_calls_of(new.blocker_id, new.blocked_id);
  elsif not private.is_in_good_standing(old.profile_id) then
    perform private.cancel_calls_of(old.profile_id);
  end if;

  -- Their words go with them.
  if tg_op = 'DELETE' then
    update public.calls set note = '' where fan_id = old.profile_id;
    update public.calls set link = null where creator_id = old.profile_id;
  end if;
  return null;
end $$;

create trigger cancel_calls after insert on public.blocks for each row execute function private.cancel_calls();

create trigger cancel_calls after update of suspended_because or delete on public.accounts
  for each row execute function private.cancel_calls();

create or replace function private.payment_json(payment public.payments) returns jsonb
language sql stable set search_path = '' as $$
  select jsonb_build_object(
    'id', payment.id,
    'fan', private.person_json(payment.fan_id),
    'creator', private.person_json(payment.creator_id),
    'kind', case when payment.membership_id is not null then 'Membership' when payment.is_for_call then 'Call' else 'Video' end,
    'videoId', case when private.can_watch(payment.video_id) then payment.video_id end,
    'title', payment.title,
    'currency', payment.currency,
    'amount', payment.amount,
    'tax', payment.tax,
    'refunded', payment.refunded,
    'dispute', payment.dispute,
    'isUnwanted', payment.is_unwanted,
    'receiptUrl', case when payment.fan_id = auth.uid() then payment.receipt_url end,
    'createdAt', payment.paid_at
  );
$$;
