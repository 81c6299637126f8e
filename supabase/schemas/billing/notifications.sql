create function private.notify_of_payment() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  if new.fan_id is null then
    return null;
  elsif new.refunded > coalesce(old.refunded, 0) then
    -- From nobody, so that no block drops it. The news of a loss has named its refund already.
    perform private.notify(new.fan_id, 'refund', facts => jsonb_build_object(
      'title', new.title, 'amount', new.refunded - coalesce(old.refunded, 0), 'currency', new.currency
    ))
    where not (new.lost_because is not null and new.is_unwanted and new.refunded <= new.amount - new.used);
  elsif tg_op = 'UPDATE' or not new.stands or new.creator_id is null then
    return null;
  elsif new.kind = 'video' then
    perform private.notify(new.creator_id, 'purchase', new.video_id, actor_id => new.fan_id) where new.video_id is not null;
  elsif new.kind = 'membership' and exists (select from public.memberships where id = new.membership_id and not is_gift)
    and not exists (select from public.payments where membership_id = new.membership_id and id <> new.id) then
    perform private.notify(new.creator_id, 'newMember', actor_id => new.fan_id);
  end if;
  return null;
end $$;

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
