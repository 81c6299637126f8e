alter type public.notification_kind add value 'newMember';
alter type public.notification_kind add value 'purchase';
alter type public.notification_kind add value 'paymentFailed';
alter type public.notification_kind add value 'refund';
alter type public.notification_kind add value 'freeMonth';

create function private.notify_of_payment() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  if new.fan_id is null then
    return null;
  elsif new.refunded > coalesce(old.refunded, 0) then
    -- From nobody, so that no block drops it.
    perform private.notify(new.fan_id, 'refund');
  elsif tg_op = 'UPDATE' or not new.stands or new.amount = 0 or new.creator_id is null then
    return null;
  elsif new.video_id is not null then
    perform private.notify(new.creator_id, 'purchase', new.video_id, actor_id => new.fan_id);
  elsif new.membership_id is not null and not exists (select from public.payments where membership_id = new.membership_id and id <> new.id) then
    perform private.notify(new.creator_id, 'newMember', actor_id => new.fan_id);
  end if;
  return null;
end $$;

create trigger notify_of_payment after insert or update of refunded on public.payments
  for each row execute function private.notify_of_payment();

create function private.notify_of_membership() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  if new.fan_id is null or new.creator_id is null then
    return null;
  elsif new.status = 'past_due' and old.status is distinct from 'past_due' then
    perform private.notify(new.fan_id, 'paymentFailed', actor_id => new.creator_id);
  elsif (new.is_gift and tg_op = 'INSERT') or (new.has_free_month and not old.has_free_month) then
    perform private.notify(new.fan_id, 'freeMonth', actor_id => new.creator_id);
  end if;
  return null;
end $$;

create trigger notify_of_membership after insert or update of status, has_free_month on public.memberships
  for each row execute function private.notify_of_membership();
