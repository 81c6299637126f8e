-- Only the server books and moves calls, since it alone works out a creator's slots, with Temporal.
-- All else that a booking must meet is judged here.

-- What slots are worked out from. A fan's own hold, and the call that is being moved, are no obstacle.
-- `unpaid` is the fan's last booking, if they left its checkout.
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

-- Bookings of either person take turns, so that none deadlocks on the constraints, or slips past a
-- count or a block.
create function private.lock_diaries(fan uuid, creator uuid) returns void
language sql set search_path = '' as $$
  select from public.accounts where profile_id in (fan, creator) order by profile_id for no key update;

  update public.calls set status = 'lapsed'
  where status = 'held' and held_until < now() and (creator_id in (fan, creator) or fan_id in (fan, creator));
$$;

-- The constraints compare hosts with hosts and fans with fans. One person can be both.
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

create function private.count_booking(person uuid) returns void
language sql set search_path = '' as $$
  select private.limit_rate('bookings', person, 20, 60);
$$;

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

-- `expected_price` is the one that the fan was shown. Asking again for the same time gives the same call.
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

grant execute on function public.book_call to service_role;

-- Before this, a fan's cancellation is refunded, and they can move a paid call.
create function private.is_flexible(booked public.calls) returns boolean
language sql stable set search_path = '' as $$
  select booked.price is null or booked.was_moved_by_creator or booked.starts_at >= now() + interval '24 hours';
$$;

-- One of the person's confirmed calls that is not over, locked for a change.
create function private.hold_call(call_id uuid, person uuid) returns public.calls
language plpgsql set search_path = '' as $$
declare
  booked public.calls;
begin
  select * into booked from public.calls
  where id = call_id and person in (fan_id, creator_id) and status in ('confirmed', 'cancelled') for no key update;
  if not found then
    perform private.refuse(404, 'Call not found');
  elsif booked.status = 'cancelled' then
    perform private.refuse(409, 'This call has been cancelled.');
  elsif booked.ends_at <= now() then
    perform private.refuse(409, 'This call is over.');
  end if;
  return booked;
end $$;

-- `zone` is the one in which the new time was chosen. A fan's call is shown in it from then on.
create function public.move_call(call_id uuid, person uuid, start timestamptz, zone text default null) returns void
language plpgsql security definer set search_path = '' as $$
declare
  booked public.calls;
begin
  perform private.lock_diaries(fan_id, creator_id) from public.calls where id = call_id;
  booked := private.hold_call(call_id, person);
  if booked.starts_at = start then
    return;
  elsif booked.starts_at <= now() then
    perform private.refuse(409, 'This call has begun.');
  elsif person = booked.fan_id and not private.is_flexible(booked) then
    perform private.refuse(409, 'A paid call can be moved until 24 hours before it.');
  -- Or it could be over before the fan has heard of it.
  elsif person = booked.creator_id and booked.price is not null and start < least(booked.starts_at, now() + interval '24 hours') then
    perform private.refuse(409, 'A paid call cannot be brought forward to under 24 hours from now.');
  end if;
  perform private.count_booking(person);

  update public.calls
  set starts_at = start, ends_at = start + (ends_at - starts_at),
    busy_until = start + (ends_at - starts_at) + make_interval(mins => (select buffer_minutes from public.availability where creator_id = booked.creator_id)),
    moved_from = starts_at,
    was_moved_by_creator = person = creator_id,
    fan_zone = coalesce(case when person = fan_id then zone end, fan_zone)
  where id = call_id returning * into booked;
  perform private.require_both_free(booked);
exception when exclusion_violation then
  perform private.refuse(409, 'That time has just been taken. Choose another.');
end $$;

grant execute on function public.move_call to service_role;

-- Definer, as are the next, since nobody may write the table.
create function public.replace_call_link(call_id uuid, new_link public.meeting_link) returns void
language plpgsql security definer set search_path = '' as $$
begin
  if (private.hold_call(call_id, auth.uid())).creator_id is distinct from auth.uid() then
    perform private.refuse(403, 'Only the creator can change the link');
  end if;
  perform private.count_booking(auth.uid());
  update public.calls set link = new_link where id = call_id;
end $$;

grant execute on function public.replace_call_link to authenticated;
