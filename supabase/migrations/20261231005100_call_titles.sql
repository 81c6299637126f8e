-- A payment for a call is named after the call's time, on the fan's clocks, and follows a move.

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

create trigger retitle_call_payment after update of starts_at, fan_zone on public.calls
  for each row when (new.price is not null and (new.starts_at, new.fan_zone) <> (old.starts_at, old.fan_zone))
  execute function private.retitle_call_payment();

-- A payment confirms its call if the slot is still held. Otherwise it is refunded.
create or replace function private.confirm_paid_call() returns trigger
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

-- `expected_price` is the one that the fan was shown. Asking again for the same time gives the same call.
create or replace function public.book_call(
  fan uuid, creator uuid, start timestamptz, zone text, fan_note text, expected_price int default null
) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  terms public.availability;
  booked public.calls;
  finish timestamptz;
begin
  perform private.lock_diaries(fan, creator);
  select * into terms from public.availability where creator_id = creator;
  perform private.require_bookable(terms, fan);
  if terms.price is distinct from expected_price then
    perform private.refuse(409, 'The price has just changed. Reload the page to see it.');
  end if;

  -- A fan holds one slot at a time. A hold is used again only on the same terms, and if it has or can still get a checkout.
  -- The zone is one of them, since the checkout names the time in it.
  finish := start + make_interval(mins => terms.minutes);
  update public.calls set status = 'lapsed'
  where fan_id = fan and status = 'held' and (terms.price is not null or creator_id = creator) and (
    (creator_id, starts_at, ends_at, price, fan_zone) is distinct from (creator, start, finish, terms.price, zone)
    or (checkout_id is null and held_until < now() + interval '36 minutes')
  );
  update public.calls set note = case when status = 'held' then fan_note else note end, fan_zone = zone
  where fan_id = fan and creator_id = creator and starts_at = start and status in ('held', 'confirmed')
  returning * into booked;

  if not found then
    perform private.refuse(409, 'You can have two calls ahead with one creator, and ten in all.')
    from public.calls where fan_id = fan and status = 'confirmed' and ends_at > now()
    having count(*) >= 10 or count(*) filter (where creator_id = creator) >= 2;
    perform private.count_booking(fan);

    insert into public.calls (creator_id, fan_id, status, starts_at, ends_at, busy_until, fan_zone, note, link, price, held_until)
    values (
      creator, fan, case when terms.price is null then 'confirmed' else 'held' end::public.call_status,
      start, finish, finish + make_interval(mins => terms.buffer_minutes), zone, fan_note, terms.link, terms.price,
      -- Stripe's shortest checkout is 30 minutes. The rest is for news of its last moment to arrive.
      case when terms.price is not null then now() + interval '40 minutes' end
    )
    returning * into booked;
    perform private.require_both_free(booked);
  end if;

  return jsonb_build_object('id', booked.id, 'heldUntil', case when booked.status = 'held' then booked.held_until end)
    || coalesce(private.offer_json(creator, private.call_title(booked), terms.price), '{}');
exception when exclusion_violation then
  perform private.refuse(409, 'That time has just been taken. Choose another.');
end $$;
