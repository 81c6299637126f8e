-- The one rule for money. When a fan loses what they paid for through no act of their own, they are
-- told, and the money comes back by itself. It is judged from how things stand, not from events, so
-- no way of losing something is missed, and judging twice changes nothing.

-- Whatever can cost a fan something has a job look over the payments concerned. The same job runs
-- hourly for everyone, for what only the clock changes.

create type public.loss as enum (
  'creatorLeft', 'creatorSuspended', 'tierEnded',
  'deleted', 'hidden', 'takenDown', 'failed', 'streamCancelled', 'streamLate'
);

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

create function private.date_suspension() returns trigger
language plpgsql set search_path = '' as $$
begin
  new.suspended_since := case when new.suspended_because is not null then coalesce(old.suspended_since, now()) end;
  return new;
end $$;

-- Null unless it is a stream that has yet to end. One with no time is expected at once.
create function private.expected_start(video uuid, paid_at timestamptz) returns timestamptz
language sql stable set search_path = '' as $$
  select greatest(starts_at, paid_at) from public.streams where video_id = video and ended_at is null;
$$;

-- A test of the encoder is not the stream that was sold: that is on air for a minute at least, and is not
-- over an hour before its time. A creator may bring the time forward, but putting it off excuses nothing.
create function private.deliver_stream() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  if new.ended_at is null then
    update public.payments set awaited_at = new.starts_at where video_id = new.video_id and awaited_at > new.starts_at;
  elsif new.seen_at - new.started_at - new.off_air >= interval '1 minute' then
    update public.payments set awaited_at = null where video_id = new.video_id and awaited_at < new.ended_at + interval '1 hour';
  end if;
  return null;
end $$;

-- A month is not lost with its tier while an upgrade from it still holds.
create function private.has_lost_tier(payment public.payments) returns boolean
language sql stable set search_path = '' as $$
  select private.is_ended(payment.tier_id) and not exists (
    select from public.payments upgrade
    where membership_id = payment.membership_id and covers_until = payment.covers_until
      and tier_price > payment.tier_price and stands and not private.is_ended(tier_id)
  );
$$;

-- Why the fan is without what a month or a purchase gave them. Null if they have it, or it is over.
create function private.loss_of(payment public.payments) returns public.loss
language plpgsql stable set search_path = '' as $$
declare
  creator public.accounts;
  video public.videos;
  stream public.streams;
begin
  -- Any other kind has its own feature's rules.
  if payment.kind not in ('membership', 'upgrade', 'video') or payment.covers_until <= now() then
    return null;
  end if;

  select * into creator from public.accounts where profile_id = payment.creator_id;
  if not found then
    return 'creatorLeft';
  elsif payment.kind in ('membership', 'upgrade') then
    return case
      when creator.suspended_because is not null then 'creatorSuspended'
      when private.has_lost_tier(payment) then 'tierEnded'
    end;
  end if;

  select * into video from public.videos where id = payment.video_id;
  select * into stream from public.streams where video_id = video.id and payment.awaited_at is not null;
  return case
    when video.id is null then case when payment.awaited_at is null then 'deleted' else 'streamCancelled' end
    when video.taken_down_because is not null then 'takenDown'
    when coalesce(video.withheld_visibility, video.visibility) = 'Private' then 'hidden'
    when video.status = 'failed' then 'failed'
    when stream.ended_at is not null then 'streamCancelled'
    when stream.started_at is null and payment.awaited_at < now() - interval '7 days' then 'streamLate'
    when creator.suspended_because is not null then 'creatorSuspended'
  end;
end $$;

-- What comes back of a payment whose item was lost at that time: a month's unused days, each whole, or
-- a purchase of the 90 days before. A stream that never took place is refunded however long ago it was bought.
create function private.refund_for(payment public.payments, lost_at timestamptz) returns int
language sql stable set search_path = '' as $$
  select case
    when payment.kind in ('membership', 'upgrade') then round((payment.amount - payment.refunded) * least(1,
      ceil(extract(epoch from payment.covers_until - lost_at) / 86400)
        / greatest(1, round(extract(epoch from payment.covers_until - payment.paid_at) / 86400))
    ))
    when payment.awaited_at is not null or payment.paid_at > lost_at - interval '90 days' then payment.amount - payment.refunded
    else 0
  end::int;
$$;

-- When the fan was first without it. A month outlasts its own tier for as long as an upgrade from it does.
create function private.date_of_loss(payment public.payments, noticed_at timestamptz) returns timestamptz
language sql stable set search_path = '' as $$
  select least(
    noticed_at,
    payment.interrupted_at,
    (select suspended_since from public.accounts where profile_id = payment.creator_id),
    (
      select max(coalesce(ended_at, 'infinity')) from public.payments held join public.tiers on tiers.id = held.tier_id
      where membership_id = payment.membership_id and covers_until = payment.covers_until
        and tier_price >= payment.tier_price and (stands or lost_because is not null)
    )
  );
$$;

-- Applies the rule to a payment that stands. True if that changed it. `noticed_at` dates a loss that
-- has no date of its own.
create function private.make_good(payment public.payments, noticed_at timestamptz) returns boolean
language plpgsql set search_path = '' as $$
declare
  cause constant public.loss := private.loss_of(payment);
  is_month constant boolean := payment.kind in ('membership', 'upgrade');
  lost_at timestamptz;
  refund int;
begin
  if cause is null and payment.interrupted_at is not null then
    update public.payments set interrupted_at = null where id = payment.id;
  end if;

  -- Whoever has deleted their account gave it up themselves.
  if (cause is null) = (payment.lost_because is null)
    or not exists (select from public.accounts where profile_id = payment.fan_id) then
    return false;
  end if;

  -- A purchase too old for a refund still stands, so its buyer has the video again when it returns.
  if cause is null then
    update public.payments set lost_because = null where id = payment.id and lost_because is not null;
    if found then
      perform private.notify(payment.fan_id, 'paidItemBack', payment.video_id, facts => jsonb_build_object('title', payment.title));
    end if;
    return true;
  end if;

  lost_at := private.date_of_loss(payment, noticed_at);
  -- A short suspension only interrupts a purchase.
  if cause = 'creatorSuspended' and not is_month and lost_at > now() - interval '14 days' then
    update public.payments set interrupted_at = lost_at where id = payment.id and interrupted_at is distinct from lost_at;
    return false;
  end if;

  refund := private.refund_for(payment, lost_at);
  update public.payments
  set lost_because = cause, is_unwanted = is_month or refund > 0, used = case when is_month then amount - refunded - refund else 0 end
  where id = payment.id and lost_because is null and stands;
  if not found then
    return false;
  end if;

  -- A gift that a paying membership has taken over is no second loss.
  perform private.notify(payment.fan_id, 'paidItemLost', facts => jsonb_build_object(
    'title', payment.title, 'cause', cause, 'isMembership', is_month,
    'goesOn', cause = 'tierEnded' and exists (
      select from private.held_tiers where membership_id = payment.membership_id and not private.is_ended(tier_id)
    ),
    'paid', payment.amount, 'amount', refund, 'currency', payment.currency,
    'creator', private.person_json(payment.creator_id) ->> 'fullName'
  ))
  where payment.amount > 0 or exists (select from private.shown_memberships where id = payment.membership_id);

  -- A creator who hides, deletes or ends something has been told the cost beforehand.
  perform private.notify(payment.creator_id, 'salesRefunded')
  where refund > 0 and (cause in ('creatorSuspended', 'takenDown', 'failed', 'streamLate')
    or (cause = 'streamCancelled' and payment.video_id is not null));
  return true;
end $$;

-- Who would lose these videos of the caller's if they were hidden or deleted, and what would be refunded.
-- With `kept_from`, they only move to that tier. Definer, to read what members hold.
create function public.get_stakes(videos jsonb, kept_from uuid default null) returns jsonb
language sql stable security definer set search_path = '' as $$
  with shown as (
    select id, tier_id from public.videos
    where id in (select jsonb_array_elements_text(get_stakes.videos)::uuid) and creator_id = auth.uid()
      and coalesce(withheld_visibility, visibility) <> 'Private' and taken_down_because is null
  )
  select jsonb_build_object(
    'buyers', count(distinct fan_id),
    'refunds', coalesce(sum(private.refund_for(payments, now())), 0),
    'members', (
      select count(*) from (
        select max(rank) as rank from private.held_tiers where creator_id = auth.uid() and fan_id is not null group by fan_id
      ) member
      where rank >= (select min(tiers.rank) from shown join public.tiers on tiers.id = tier_id)
        and (rank >= (select tiers.rank from public.tiers where id = kept_from)) is not true
    )
  )
  from public.payments where video_id in (select id from shown) and stands and fan_id is not null;
$$;

grant execute on function public.get_stakes to authenticated;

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
    where stands and kind in ('membership', 'upgrade', 'video') and (covers_until > now()) is not false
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
