-- Whatever can cost a fan something has a job look over the payments concerned. The same job runs
-- hourly for everyone, for what only the clock changes.

drop trigger review_memberships on public.blocks;
drop trigger review_memberships on public.accounts;
drop function private.enqueue_review, private.review_memberships;

-- For a person on either side or, with nobody named, for everyone. It makes good a batch of losses,
-- and is true if more may remain.
create function private.review_payments(person uuid, noticed_at timestamptz) returns boolean
language plpgsql set search_path = '' set plan_cache_mode = force_custom_plan as $$
declare
  batch constant int := 500;
  changed int := 0;
  payment public.payments;
begin
  for payment in
    select * from public.payments
    where stands and not is_for_call and (covers_until > now()) is not false
      and (person is null or creator_id = person or creator_id is null)
    order by id
  loop
    changed := changed + private.make_good(payment, noticed_at)::int;
    if changed = batch then
      return true;
    end if;
  end loop;

  perform private.warn_of_emptied_tier(memberships) from public.memberships
  where renews and (person is null or creator_id = person);

  perform private.enqueue('sync_customer', jsonb_build_object('customerId', customer_id)) from (
    select customer_id from public.payments
    where (person is null or creator_id = person or creator_id is null) and private.is_owed(payments)
    union
    select customer_id from public.memberships
    where is_live and (person is null or fan_id = person or creator_id = person or fan_id is null or creator_id is null)
      and (period_end < now() or private.must_stop(memberships) is not null or exists (select from private.due_move(memberships)))
  ) due;
  return false;
end $$;

-- The trigger names the column of the person concerned.
create function private.enqueue_review() returns trigger
language plpgsql security definer set search_path = '' as $$
declare
  person constant uuid := to_jsonb(coalesce(new, old)) ->> tg_argv[0];
begin
  -- Noted at once, since a benefit can come and go before the job runs.
  update public.tiers set has_had_benefits = true
  where creator_id = person and not has_had_benefits and private.has_benefits(tiers);

  if exists (select from public.payments where creator_id = person)
    or exists (select from public.memberships where is_live and fan_id = person) then
    perform private.enqueue('review_payments', jsonb_build_object('profileId', person));
  end if;
  return null;
end $$;

create trigger review_payments after insert on public.blocks
  for each row execute function private.enqueue_review('blocker_id');
create trigger review_payments after update of suspended_because or delete on public.accounts
  for each row execute function private.enqueue_review('profile_id');
create trigger review_payments after insert or update of ended_at on public.tiers
  for each row execute function private.enqueue_review('creator_id');
create trigger review_payments after update of chats_need_membership on public.sellers
  for each row execute function private.enqueue_review('profile_id');
create trigger review_payments after insert or update of is_open, is_for_members on public.availability
  for each row execute function private.enqueue_review('creator_id');

create trigger review_payments after update of ended_at on public.streams
  for each row execute function private.enqueue_review('creator_id');

create trigger review_payments_of_new_video after insert on public.videos
  for each row when (new.tier_id is not null) execute function private.enqueue_review('creator_id');
create trigger review_payments_of_changed_video after update on public.videos
  for each row when (
    (new.visibility, new.tier_id, new.taken_down_because) is distinct from (old.visibility, old.tier_id, old.taken_down_because)
  )
  execute function private.enqueue_review('creator_id');
create trigger review_payments_of_deleted_video after delete on public.videos
  for each row execute function private.enqueue_review('creator_id');

-- One review of everything replaces those that were waiting, and makes good the losses so far.
select graphile_worker.complete_jobs(array(select id from graphile_worker.jobs where task_identifier = 'review_memberships'));
select private.enqueue('review_payments', '{}') where exists (select from public.payments);

-- Each of these is read from Stripe again, which raises a fee that is below the card's.
select private.enqueue('sync_customer', jsonb_build_object('customerId', customer_id))
from (select distinct customer_id from public.memberships where is_live and not is_gift) paying;
