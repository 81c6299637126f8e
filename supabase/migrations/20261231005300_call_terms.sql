-- Calls are kept for members only if someone can become one. An archived tier keeps its members, so
-- a creator who has some can leave the setting on.
create function private.check_calls_for_members() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  if private.has_tiers_on_sale(new.creator_id) then
    return null;
  elsif old.is_for_members and (not new.is_open or exists (select from private.held_tiers where creator_id = new.creator_id)) then
    return null;
  end if;
  perform private.refuse(409, 'To take calls from members only, first put a tier on sale under Memberships.');
  return null;
end $$;

-- After, since an upsert runs the triggers before an insert even when it only updates.
create trigger check_calls_for_members after insert or update of is_open, is_for_members on public.availability
  for each row when (new.is_for_members) execute function private.check_calls_for_members();

-- What slots are worked out from. A fan's own hold, and the call that is being moved, are no obstacle.
-- `unpaid` is the fan's last booking, if they left its checkout.
create or replace function public.get_diary(creator uuid, fan uuid default null, moved_call uuid default null) returns jsonb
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
