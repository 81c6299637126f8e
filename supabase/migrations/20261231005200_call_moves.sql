-- Its start before the last move. `was_moved_by_creator` says whose move that was.
alter table public.calls add column moved_from timestamptz(3);

drop function public.move_call;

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
