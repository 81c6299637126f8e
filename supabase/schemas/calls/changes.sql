-- Moving a call, and replacing its meeting link. These are definer functions, since no role may write `calls`.

-- Only the server may call this, because it checks that the slot is free. `zone` is the time zone in which the new
-- time was chosen. If the fan moved the call, it is shown to them in that zone from then on.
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
  -- Otherwise the call could be over before the fan has heard of the move.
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
