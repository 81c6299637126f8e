-- Cancelling a call, by choice or because of a block, a suspension or a deleted account.

-- A paid call is refunded, unless the fan cancels it late.
create function private.cancel_call(booked public.calls, canceller uuid) returns void
language plpgsql set search_path = '' as $$
begin
  update public.calls set status = 'cancelled' where id = booked.id;
  if canceller is distinct from booked.fan_id or private.is_flexible(booked) then
    perform private.refund_call(booked);
  end if;
end $$;

-- Whether the fan can still move the call, or cancel it with a refund.
create function private.is_flexible(booked public.calls) returns boolean
language sql stable set search_path = '' as $$
  select booked.price is null or booked.was_moved_by_creator or booked.starts_at >= now() + interval '24 hours';
$$;

-- `expects_refund` is what the page promised, and the deadline may have passed since it was loaded.
-- Definer, since no role may write `calls`.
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

-- Runs when someone blocks another, is suspended, or deletes their account.
create function private.cancel_calls() returns trigger
language plpgsql security definer set search_path = '' as $$
declare
  ahead uuid[];
begin
  if tg_table_name = 'blocks' then
    perform private.cancel_calls_of(new.blocker_id, new.blocked_id);
  elsif tg_op = 'UPDATE' then
    perform private.cancel_calls_of(new.profile_id) where new.suspended_because is not null;
  else
    ahead := array(
      select id from public.calls where (fan_id = old.profile_id or creator_id = old.profile_id) and status = 'confirmed' and ends_at > now()
    );
    perform private.cancel_calls_of(old.profile_id);
    perform private.mail_last_cancellation(calls, old) from public.calls where id = any (ahead) and status = 'cancelled';

    -- What they wrote is erased with their account.
    update public.calls set note = '' where fan_id = old.profile_id;
    update public.calls set link = null where creator_id = old.profile_id;
  end if;
  return null;
end $$;

-- Cancels the person's calls with `other`, or with everyone: a fan's until they begin, and a creator's until they
-- end. Whoever blocks or leaves counts as the one who cancelled. A suspension is neither side's choice, so it
-- always refunds.
create function private.cancel_calls_of(person uuid, other uuid default null) returns void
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
