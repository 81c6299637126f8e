-- Booking a call. Only the server may call the public functions, because it alone works out a creator's free slots.
-- Every other condition of a booking is checked here. They are definer functions, since no role may write `calls`.

-- Confirms a free call, or holds the slot of a paid one and returns its offer. Asking again for the same time gives
-- the same call. `expected_price` is the price that the fan was shown.
create function public.book_call(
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

  -- A fan holds one slot at a time. A hold is reused only on the same terms, and if it has a checkout or time for one.
  -- The time zone is one of the terms, because the checkout shows the time in it.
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
      -- Stripe's shortest checkout is 30 minutes. The rest lets the event of a last-moment payment arrive.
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

grant execute on function public.book_call to service_role;

-- What the server needs to work out free slots. The fan's own hold, and a call that is being moved, do not count as
-- busy. `unpaid` is the fan's last booking, if they left its checkout.
create function public.get_diary(creator uuid, fan uuid default null, moved_call uuid default null) returns jsonb
language sql stable security definer set search_path = '' as $$
  select jsonb_build_object(
    'isOpen', private.takes_calls(availability),
    'timeZone', time_zone, 'hours', hours, 'daysOff', days_off, 'minutes', minutes, 'noticeHours', notice_hours,
    'bufferMinutes', buffer_minutes, 'price', price, 'isForMembers', is_for_members,
    'isMember', private.is_member(fan, creator),
    'hasTiersOnSale', private.has_tiers_on_sale(creator),
    'fanZone', (select fan_zone from public.calls where fan_id = fan order by changed_at desc limit 1),
    'unpaid', (
      select case when status in ('held', 'lapsed') and starts_at > now()
        then jsonb_build_object('start', starts_at, 'timeZone', fan_zone, 'note', note) end
      from public.calls where fan_id = fan and calls.creator_id = creator order by changed_at desc limit 1
    ),
    'busy', array(
      select jsonb_build_array(starts_at, case when calls.creator_id = creator then busy_until else ends_at end) from public.calls
      where (calls.creator_id in (creator, fan) or fan_id in (creator, fan)) and busy_until > now() and id is distinct from moved_call
        and (status = 'confirmed' or (status = 'held' and held_until > now() and (fan_id, calls.creator_id) is distinct from (fan, creator)))
    )
  )
  from public.availability where creator_id = creator;
$$;

grant execute on function public.get_diary to service_role;

create function private.require_bookable(terms public.availability, fan uuid) returns void
language plpgsql set search_path = '' as $$
begin
  if private.takes_calls(terms) is not true then
    perform private.refuse(409, 'This creator is not taking calls.');
  elsif fan = terms.creator_id then
    perform private.refuse(400, 'You cannot book a call with yourself');
  elsif not private.is_in_good_standing(fan) then
    perform private.refuse(403, 'Your account is suspended.');
  end if;
  perform private.refuse_if_blocked(fan, terms.creator_id, 'book a call with');
  if terms.is_for_members and not private.is_member(fan, terms.creator_id) then
    perform private.refuse(403, 'This creator takes calls from members only.');
  end if;
end $$;

-- Makes the bookings of either person take turns, so that none deadlocks on the exclusion constraints, or slips
-- past a limit or a block. It also releases their expired holds.
create function private.lock_diaries(fan uuid, creator uuid) returns void
language sql set search_path = '' as $$
  select from public.accounts where profile_id in (fan, creator) order by profile_id for no key update;

  update public.calls set status = 'lapsed'
  where status = 'held' and held_until < now() and (creator_id in (fan, creator) or fan_id in (fan, creator));
$$;

-- The exclusion constraints compare creators with creators and fans with fans. This covers someone who is the
-- creator of one call and the fan of another.
create function private.require_both_free(booked public.calls) returns void
language plpgsql set search_path = '' as $$
begin
  if exists (
    select from public.calls
    where status in ('held', 'confirmed') and (fan_id = booked.creator_id or creator_id = booked.fan_id)
      and tstzrange(starts_at, ends_at) && tstzrange(booked.starts_at, booked.ends_at)
  ) then
    raise exclusion_violation;
  end if;
end $$;

-- The rate limit on booking and changing calls, since each change sends mail.
create function private.count_booking(person uuid) returns void
language sql set search_path = '' as $$
  select private.limit_rate('bookings', person, 20, 60);
$$;
