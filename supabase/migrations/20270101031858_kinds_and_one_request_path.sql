-- Written by `npm run migration` from supabase/schemas.
SET local check_function_bodies = off;

DROP FUNCTION "private"."api_list_json"(integer, bigint, uuid, text);

DROP FUNCTION "private"."cancel_unpaid_call"();

DROP FUNCTION "private"."confirm_paid_call"();

DROP FUNCTION "private"."discard_stray_objects"(interval);

DROP FUNCTION "private"."notify_of_claim"(public.calls, uuid, public.notification_kind);

DROP FUNCTION "private"."refund_call"(uuid);

DROP FUNCTION "private"."settle_repaid_claim"();

DROP FUNCTION "public"."get_sessions"(text[]);

DROP FUNCTION "public"."list_videos_for_api"(jsonb);

DROP FUNCTION "public"."release_holds"(jsonb);

CREATE OR REPLACE FUNCTION private.announce_call()
  RETURNS TRIGGER
  LANGUAGE plpgsql
  SECURITY DEFINER
  SET search_path TO ''
  AS $function$
declare
  news text := case
    when new.status = 'cancelled' then 'callCancelled'
    when old.status is distinct from 'confirmed' then 'callBooked'
    when new.starts_at <> old.starts_at then 'callMoved'
    when new.link <> old.link then 'callLinkChanged'
    when new.is_reminded and not old.is_reminded then 'callReminder'
  end;
  side record;
begin
  if news is null then
    return new;
  elsif news <> 'callReminder' then
    new.revision := coalesce(old.revision + 1, 0);
    new.changed_at := now();
  end if;
  if news in ('callBooked', 'callMoved') then
    new.is_reminded := new.starts_at < now() + interval '1 hour';
  end if;

  for side in select * from (values (new.fan_id, new.creator_id), (new.creator_id, new.fan_id)) sides (person, other)
    where exists (select from public.accounts where profile_id = person)
  loop
    -- It names no actor across a block or a deleted account, or the notification would be dropped.
    perform private.notify(side.person, news::public.notification_kind,
      actor_id => case when private.may_deal(side.person, side.other) then side.other end);
    -- It has a mail of its own, so no digest repeats it.
    update public.notifications set is_mailed = true where recipient_id = side.person and kind::text = news and read_at is null;
    perform private.enqueue('mail_call', jsonb_build_object(
      'callId', new.id, 'profileId', side.person, 'news', news, 'revision', new.revision
    ), max_attempts => 10);
  end loop;
  return new;
end $function$;

CREATE OR REPLACE FUNCTION private.call_payment_json (
  paid_call uuid
)
  RETURNS jsonb
  LANGUAGE sql
  STABLE
  SET search_path TO ''
  AS $function$
  select jsonb_build_object(
    'amount', amount, 'tax', tax, 'currency', currency, 'refunded', refunded, 'dispute', dispute, 'isUnwanted', is_unwanted
  )
  from public.calls join public.payments on stripe_id = checkout_id where calls.id = paid_call;
$function$;

CREATE OR REPLACE FUNCTION private.call_title (
  booked public.calls
)
  RETURNS text
  LANGUAGE plpgsql
  STABLE
  SET search_path TO ''
  AS $function$
declare
  utc timestamp := booked.starts_at at time zone 'UTC';
  clock timestamp := utc;
  shift interval;
begin
  begin
    clock := booked.starts_at at time zone booked.fan_zone;
  exception when invalid_parameter_value then
    -- Node knows some zones that Postgres does not. The title then gives the time in UTC.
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
end $function$;

CREATE OR REPLACE FUNCTION private.cancel_call (
  booked    public.calls,
  canceller uuid
)
  RETURNS void
  LANGUAGE plpgsql
  SET search_path TO ''
  AS $function$
begin
  update public.calls set status = 'cancelled' where id = booked.id;
  if canceller is distinct from booked.fan_id or private.is_flexible(booked) then
    perform private.refund_call(booked);
  end if;
end $function$;

CREATE OR REPLACE FUNCTION private.cancel_calls()
  RETURNS TRIGGER
  LANGUAGE plpgsql
  SECURITY DEFINER
  SET search_path TO ''
  AS $function$
declare
  ahead uuid[];
begin
  if tg_table_name = 'blocks' then
    perform private.cancel_calls_of(new.blocker_id, new.blocked_id);
  elsif tg_op = 'UPDATE' then
    perform private.cancel_calls_of(new.profile_id) where new.suspended_because is not null;
  else
    ahead := array(
      select id from public.calls where (fan_id = old.profile_id or creator_id = old.profile_id) and status = 'confirmed' and ends_at > now()
    );
    perform private.cancel_calls_of(old.profile_id);
    perform private.mail_last_cancellation(calls, old) from public.calls where id = any (ahead) and status = 'cancelled';

    -- What they wrote is erased with their account.
    update public.calls set note = '' where fan_id = old.profile_id;
    update public.calls set link = null where creator_id = old.profile_id;
  end if;
  return null;
end $function$;

CREATE OR REPLACE FUNCTION private.check_follow()
  RETURNS TRIGGER
  LANGUAGE plpgsql
  SECURITY DEFINER
  SET search_path TO ''
  AS $function$
begin
  -- Two at once must not both count on the last place.
  perform from public.accounts where profile_id = new.follower_id for no key update;
  if new.creator_id = new.follower_id then
    perform private.refuse(400, 'You cannot subscribe to yourself');
  elsif not exists (select from public.profiles where id = new.creator_id) then
    perform private.refuse(404, 'User not found');
  -- The Following feed reads an index once for each creator, so their number is capped.
  elsif (select count(*) from public.follows where follower_id = new.follower_id and creator_id <> new.creator_id) >= 2000 then
    perform private.refuse(400, 'You can subscribe to at most 2,000 creators');
  end if;
  new.video_id := (select id from public.videos where id = new.video_id and creator_id = new.creator_id);
  return new;
end $function$;

CREATE OR REPLACE FUNCTION private.confirm_paid_call (
  payment public.payments
)
  RETURNS public.payments
  LANGUAGE plpgsql
  SET search_path TO ''
  AS $function$
declare
  booked public.calls;
begin
  select * into booked from public.calls where checkout_id = payment.stripe_id;
  if found then
    payment.title := private.call_title(booked);
    update public.calls set status = 'confirmed'
    where id = booked.id and status = 'held' and starts_at > now() and private.may_deal(fan_id, creator_id)
      and payment.refunded < payment.amount and payment.dispute is null;
    payment.is_unwanted := not found;
  end if;
  return payment;
end $function$;

CREATE OR REPLACE FUNCTION private.discard_stray_objects (
  older_than interval
)
  RETURNS void
  LANGUAGE plpgsql
  SET search_path TO ''
  AS $function$
declare
  in_use constant text := (
    select string_agg(format('select %L, * from (%s) kept', bucket, paths_in_use), ' union all ') from private.object_kinds
  );
begin
  execute format($query$
    select private.discard_object(bucket_id, name) from (
      select bucket_id, name from storage.objects join private.object_kinds on bucket = bucket_id
      where name ~ ('^(' || replace(path_pattern, '{uuid}', '[0-9a-f-]{36}') || ')$')
        and greatest(created_at, updated_at) < now() - $1
      except (%s)
    ) stray
  $query$, in_use) using older_than;
end $function$;

CREATE OR REPLACE FUNCTION private.due_move (
  membership public.memberships
)
  RETURNS SETOF public.payments
  LANGUAGE sql
  STABLE
  ROWS 1
  SET search_path TO ''
  AS $function$
  select * from (
    select * from public.payments
    where membership_id = membership.id and stands and covers_until > now() and tier_id is not null
    order by tier_price desc limit 1
  ) best
  where stripe_id is distinct from membership.last_upgrade and (kind = 'upgrade' or exists (
    select from public.payments fallen
    where fallen.stripe_id = membership.last_upgrade and not fallen.stands
      and fallen.covers_until > now() and fallen.tier_id = membership.tier_id
  ));
$function$;

CREATE OR REPLACE FUNCTION private.has_benefits (
  tier public.tiers
)
  RETURNS boolean
  LANGUAGE sql
  STABLE
  SET search_path TO ''
  AS $function$
  select exists (
      select from public.tiers lower_tier join public.videos on tier_id = lower_tier.id
      where lower_tier.creator_id = tier.creator_id and lower_tier.rank <= tier.rank
        and visibility <> 'Private' and status <> 'failed'
    )
    or exists (select from public.sellers where profile_id = tier.creator_id and chats_need_membership)
    or private.has_other_benefits(tier.creator_id);
$function$;

CREATE OR REPLACE FUNCTION private.has_calls_for_members (
  creator uuid
)
  RETURNS boolean
  LANGUAGE sql
  STABLE
  SET search_path TO ''
  AS $function$
  select exists (select from public.availability where creator_id = creator and is_open and is_for_members);
$function$;

CREATE OR REPLACE FUNCTION private.has_other_benefits (
  creator uuid
)
  RETURNS boolean
  LANGUAGE plpgsql
  STABLE
  SET search_path TO ''
  AS $function$
declare
  handler regproc;
  is_benefit boolean;
begin
  for handler in select is_member_benefit from private.payment_kinds where is_member_benefit is not null loop
    execute format('select %s($1)', handler) into is_benefit using creator;
    if is_benefit then
      return true;
    end if;
  end loop;
  return false;
end $function$;

CREATE OR REPLACE FUNCTION private.is_undeliverable (
  payment    public.payments,
  membership public.memberships
)
  RETURNS boolean
  LANGUAGE sql
  STABLE
  SET search_path TO ''
  AS $function$
  with judged (is_recent, cannot_deal, is_archived) as (
    select payment.paid_at > now() - interval '3 days', not private.may_deal(payment.fan_id, payment.creator_id),
      exists (select from public.tiers where id = payment.tier_id and is_archived)
  )
  select case
    when payment.kind = 'video' then private.has_bought(payment.fan_id, payment.video_id) or is_recent and (cannot_deal or not exists (
      select from public.videos where id = payment.video_id and audience <> 'everyone' and private.can_find(videos, null)
    ))
    -- Billing has nothing to deliver. Unless the kind's `on_paid` has, it is refunded as a lost item would be.
    when membership.id is null then is_recent or coalesce(payment.covers_until > now(), payment.paid_at > now() - interval '90 days')
    -- An upgrade is judged at any age, unless the last one that Stripe applied is unknown here, as after a restore.
    when payment.kind = 'upgrade' then
      (membership.last_upgrade is null or exists (select from public.payments where stripe_id = membership.last_upgrade))
      and (cannot_deal or is_archived or (payment.covers_until > now() and payment.tier_price > (
        select max(tier_price) from private.held_tiers where membership_id = membership.id
      )) is not true)
    when membership.is_gift or not is_recent then false
    -- A renewal that Stripe charged before the site could stop it.
    when exists (select from public.payments where membership_id = membership.id) then payment.amount > 0 and (
      cannot_deal or membership.must_not_renew or (private.is_emptied(payment.tier_id) and not membership.was_warned)
    )
    else cannot_deal or (is_archived and payment.amount > 0) or exists (
      select from private.held_tiers held join public.memberships other on id = membership_id
      where held.fan_id = payment.fan_id and held.creator_id = payment.creator_id and is_live and not is_gift
    )
  end
  from judged;
$function$;

CREATE OR REPLACE FUNCTION private.loss_of (
  payment public.payments
)
  RETURNS public.loss
  LANGUAGE plpgsql
  STABLE
  SET search_path TO ''
  AS $function$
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
end $function$;

CREATE OR REPLACE FUNCTION private.make_good (
  payment    public.payments,
  noticed_at timestamp with time zone
)
  RETURNS boolean
  LANGUAGE plpgsql
  SET search_path TO ''
  AS $function$
declare
  cause constant public.loss := private.loss_of(payment);
  is_month constant boolean := payment.kind in ('membership', 'upgrade');
  lost_at timestamptz;
  refund int;
begin
  if cause is null and payment.interrupted_at is not null then
    update public.payments set interrupted_at = null where id = payment.id;
  end if;

  -- Nothing has changed, or the fan gave it up themselves by deleting their account.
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

  -- A gift whose days a paying membership has taken over gets no notice of its own.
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
end $function$;

CREATE OR REPLACE FUNCTION private.membership_json (
  membership public.memberships
)
  RETURNS jsonb
  LANGUAGE sql
  STABLE
  SET search_path TO ''
  AS $function$
  select jsonb_build_object(
    'id', membership.id,
    'fan', private.person_json(membership.fan_id),
    'creator', private.person_json(membership.creator_id),
    'status', case
      when membership.status = 'past_due' and membership.renews then 'overdue'
      when held.tier_id is null then 'expired'
      when membership.renews then 'active'
      else 'ending'
    end,
    'tier', private.tier_json(coalesce(held.tier_id, case when last_month.lost_because is not null then last_month.tier_id end, membership.tier_id)),
    'nextTier', private.tier_json(membership.tier_id),
    'price', membership.price,
    'currency', membership.currency,
    'addsTax', membership.adds_tax,
    'periodStart', membership.period_start,
    'periodEnd', membership.period_end,
    -- Lowest first, at the prices that were paid.
    'heldTiers', array(
      select private.tier_json(tier_id) || jsonb_build_object('price', tier_price) from private.held_tiers
      where membership_id = membership.id order by rank
    ),
    'heldUntil', held.held_until,
    'lostBecause', last_month.lost_because,
    'isLive', membership.is_live,
    'isGift', membership.is_gift,
    'hasFreeMonth', membership.has_free_month,
    'sharesEmail', exists (select from public.shared_emails where fan_id = membership.fan_id and creator_id = membership.creator_id),
    'createdAt', membership.created_at
  )
  from (select) one_row left join (
    select tier_id, held_until from private.held_tiers where membership_id = membership.id order by rank desc, held_until desc limit 1
  ) held on true left join (
    select tier_id, lost_because from public.payments where membership_id = membership.id and kind = 'membership'
    order by covers_until desc limit 1
  ) last_month on true;
$function$;

CREATE OR REPLACE FUNCTION private.must_stop (
  membership public.memberships
)
  RETURNS text
  LANGUAGE sql
  STABLE
  SET search_path TO ''
  AS $function$
  select case
    when not membership.is_live then null
    -- Stripe has given up on the card, or would go on trying it for a membership that is cancelled.
    when membership.status = 'unpaid' or (membership.status = 'past_due' and membership.is_ending) then 'now'
    -- The fan has set a gift to renew in Stripe's portal, or has joined and carried its remaining days over.
    when membership.is_gift and (not membership.is_ending or exists (
      select from public.memberships
      where fan_id = membership.fan_id and creator_id = membership.creator_id and is_live and not is_gift
    )) then 'now'
    when not private.is_in_good_standing(membership.creator_id)
      or not exists (select from public.accounts where profile_id = membership.fan_id) then 'now'
    -- A dispute, or a refund of the latest month. Refunding an earlier month or an upgrade leaves it running.
    when exists (
      select from public.payments
      where membership_id = membership.id and not stands and case
        when kind = 'upgrade' then dispute is not null and not is_unwanted
        else dispute is not null or covers_until = (select max(covers_until) from public.payments where membership_id = membership.id)
      end
    ) then 'now'
    when not membership.is_ending and (
      membership.must_not_renew or private.renews_into_ended_tier(membership)
      or not private.may_deal(membership.fan_id, membership.creator_id)
    ) then case membership.status when 'past_due' then 'now' else 'end' end
  end;
$function$;

CREATE OR REPLACE FUNCTION private.notify_of_claim (
  missed public.calls,
  person uuid,
  news   public.notification_kind
)
  RETURNS void
  LANGUAGE sql
  SET search_path TO ''
  AS $function$
  select private.notify(person, news, facts => jsonb_build_object(
    'callId', missed.id, 'isHost', person = missed.creator_id, 'timeZone', private.call_zone(missed, person),
    'title', title, 'amount', amount - refunded, 'currency', currency,
    'dueAt', due_at, 'outcome', outcome, 'reason', reason
  ))
  from public.no_show_claims, public.payments where call_id = missed.id and stripe_id = missed.checkout_id;
$function$;

CREATE OR REPLACE FUNCTION private.notify_of_outcome()
  RETURNS TRIGGER
  LANGUAGE plpgsql
  SECURITY DEFINER
  SET search_path TO ''
  AS $function$
begin
  perform private.notify(
    new.reporter_id, 'reportDecided', facts => jsonb_build_object('kind', new.kind, 'isUpheld', new.outcome = 'taken down')
  );
  -- Withdraw the unread notifications of moderators who have no report left to decide.
  delete from public.notifications using private.moderators
  where recipient_id = profile_id and kind = 'newReport' and read_at is null
    and not exists (select from public.reports where (outcome is null) = true and private.is_to_decide(reports, profile_id));
  return null;
end $function$;

CREATE OR REPLACE FUNCTION private.notify_of_payment()
  RETURNS TRIGGER
  LANGUAGE plpgsql
  SECURITY DEFINER
  SET search_path TO ''
  AS $function$
begin
  if new.fan_id is null then
    return null;
  elsif new.refunded > coalesce(old.refunded, 0) then
    -- It has no actor, so that no block drops it. The notice of a loss has already named that refund.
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
end $function$;

CREATE OR REPLACE FUNCTION private.observe_source (
  source      private.stream_source,
  max_seconds double precision
)
  RETURNS boolean
  LANGUAGE plpgsql
  SET search_path TO ''
  AS $function$
declare
  stream public.streams;
  publisher private.publishers;
  bar text;
begin
  -- Lock the video before the stream, as a deletion does, to avoid a deadlock.
  perform from public.videos where id = source.video_id for no key update;
  select * into stream from public.streams where video_id = source.video_id for no key update;
  select * into publisher from private.publishers where connection_id = source.connection_id and video_id = source.video_id;
  if not found then
    return false;
  end if;

  bar := coalesce(private.bar_to_streaming(stream), case
    when extract(epoch from now() - stream.started_at) >= max_seconds then 'It has reached the greatest length for a video.'
  end);
  if bar is not null and stream.started_at is not null then
    perform private.cut_off_stream(source.video_id, bar);
    return false;
  elsif coalesce(bar, source.problem) is not null then
    perform private.note_refusal(source.video_id, coalesce(bar, source.problem));
    delete from private.publishers where connection_id = source.connection_id;
    return false;
  end if;

  -- A connection can stay open for a while after its network has gone.
  if source.bytes > publisher.bytes then
    perform private.count_arrival(publisher, source);
    if not private.is_early(stream) then
      perform private.start_stream(source.video_id, publisher.admitted_at);
    end if;
  end if;
  return true;
end $function$;

CREATE OR REPLACE FUNCTION private.observe_streams (
  sources     jsonb,
  max_seconds double precision
)
  RETURNS uuid[]
  LANGUAGE plpgsql
  SET search_path TO ''
  AS $function$
declare
  arriving constant private.stream_source[] := array(
    select source from jsonb_populate_recordset(null::private.stream_source, sources) source
  );
  sending constant uuid[] := array(select video_id from unnest(arriving));
  unwanted uuid[];
begin
  -- Every worker reports. One at a time is enough.
  if not pg_try_advisory_xact_lock(hashtextextended('observe_streams', 0)) then
    return '{}';
  end if;

  unwanted := array(select connection_id from unnest(arriving) source where not private.observe_source(source, max_seconds));
  if sources is not null then
    perform private.explain_absences(sending);
    perform private.discard_previews(sending);
    delete from private.publishers where coalesce(seen_at, admitted_at) < now() - interval '1 minute' and video_id <> all (sending);
  end if;

  -- There is no use in waiting for an app that would be turned away.
  perform private.cut_off_stream(video_id, coalesce(bar, 'Nothing came from your streaming app for 5 minutes.'))
  from (
    select video_id, private.bar_to_streaming(streams) as bar, private.deadline_of(streams) as deadline from public.streams
    where started_at is not null and ended_at is null and private.phase_of(streams) = 'interrupted'
  ) interrupted
  where bar is not null or deadline < now();

  delete from private.stream_viewers where seen_at < now() - interval '25 seconds';
  update public.streams stream set viewers = watching
  from public.streams other, lateral (
    -- Home ranks streams by this count, and a script could pose as many browsers, so each source is capped.
    select coalesce(sum(least(browsers, 10)), 0) as watching
    from (select count(*) as browsers from private.stream_viewers where video_id = other.video_id group by source_hash) each_source
  ) counted
  where other.started_at is not null and other.ended_at is null and stream.video_id = other.video_id and stream.viewers <> watching;
  return unwanted;
end $function$;

CREATE OR REPLACE FUNCTION private.open_claim (
  missed    public.calls,
  statement text
)
  RETURNS boolean
  LANGUAGE plpgsql
  SET search_path TO ''
  AS $function$
begin
  insert into public.no_show_claims (call_id, fan_statement, due_at)
  select missed.id, statement, now() + interval '3 days'
  from public.payments where stripe_id = missed.checkout_id and private.is_kept(payments)
  on conflict do nothing;
  if not found then
    return false;
  elsif exists (select from public.accounts where profile_id = missed.creator_id) then
    perform private.notify_of_claim(missed, missed.creator_id, 'callNoShow');
  else
    perform private.settle_claim(missed, 'uncontested');
  end if;
  return true;
end $function$;

CREATE OR REPLACE FUNCTION private.payment_json (
  payment public.payments
)
  RETURNS jsonb
  LANGUAGE sql
  STABLE
  SET search_path TO ''
  AS $function$
  select jsonb_build_object(
    'id', payment.id,
    'fan', private.person_json(payment.fan_id),
    'creator', private.person_json(payment.creator_id),
    'kind', payment.kind,
    'label', label,
    'refundEffect', refund_effect,
    'videoId', case when private.can_watch(payment.video_id) then payment.video_id end,
    'title', payment.title,
    'currency', payment.currency,
    'amount', payment.amount,
    'tax', payment.tax,
    'refunded', payment.refunded,
    'owed', case when private.is_owed(payment) then payment.amount - payment.used - payment.refunded else 0 end,
    'dispute', payment.dispute,
    'lostBecause', payment.lost_because,
    'isInterrupted', payment.stands and payment.interrupted_at is not null and payment.lost_because is null,
    'receiptUrl', case when payment.fan_id = auth.uid() then payment.receipt_url end,
    'createdAt', payment.paid_at
  )
  from private.payment_kinds where name = payment.kind;
$function$;

CREATE OR REPLACE FUNCTION private.record_payment (
  customer     public.customers,
  given        public.payments,
  subscription text
)
  RETURNS void
  LANGUAGE plpgsql
  SET search_path TO ''
  AS $function$
declare
  membership public.memberships;
begin
  update public.payments
  set refunded = given.refunded, dispute = given.dispute, receipt_url = given.receipt_url,
    covers_until = given.covers_until, paid_at = given.paid_at
  where stripe_id = given.stripe_id;
  if found then
    return;
  end if;

  select * into membership from public.memberships where stripe_id = subscription;
  given.fan_id := customer.profile_id;
  given.creator_id := (select id from public.profiles where id = coalesce(membership.creator_id, given.creator_id));
  given.video_id := (select id from public.videos where id = given.video_id);
  given.is_unwanted := private.is_undeliverable(given, membership);
  given := private.run_on_paid(given);

  insert into public.payments (
    kind, stripe_id, charge_id, customer_id, fan_id, creator_id, membership_id, tier_id, tier_price, covers_until,
    video_id, awaited_at, title, currency, amount, tax, fee, refunded, dispute, is_unwanted, receipt_url, paid_at
  )
  select given.kind, given.stripe_id, given.charge_id, customer.stripe_id, given.fan_id, given.creator_id,
    membership.id, tiers.id, given.tier_price, given.covers_until,
    given.video_id, private.expected_start(given.video_id, given.paid_at),
    coalesce(given.title, tiers.name, 'Membership'), given.currency, given.amount,
    given.tax, given.fee, given.refunded, given.dispute, given.is_unwanted, given.receipt_url, given.paid_at
  from (select) one_row left join public.tiers on id = given.tier_id;
end $function$;

CREATE OR REPLACE FUNCTION private.refund_call (
  booked public.calls
)
  RETURNS void
  LANGUAGE sql
  SET search_path TO ''
  AS $function$
  update public.payments set is_unwanted = true where stripe_id = booked.checkout_id;
  select private.enqueue('sync_customer', jsonb_build_object('customerId', customer_id))
  from public.payments where stripe_id = booked.checkout_id;
$function$;

CREATE OR REPLACE FUNCTION private.refund_for (
  payment public.payments,
  lost_at timestamp with time zone
)
  RETURNS integer
  LANGUAGE sql
  STABLE
  SET search_path TO ''
  AS $function$
  select case
    when payment.kind in ('membership', 'upgrade') then round((payment.amount - payment.refunded) * least(1,
      ceil(extract(epoch from payment.covers_until - lost_at) / 86400)
        / greatest(1, round(extract(epoch from payment.covers_until - payment.paid_at) / 86400))
    ))
    when payment.awaited_at is not null or payment.paid_at > lost_at - interval '90 days' then payment.amount - payment.refunded
    else 0
  end::int;
$function$;

CREATE OR REPLACE FUNCTION private.refuse_suspended()
  RETURNS TRIGGER
  LANGUAGE plpgsql
  SECURITY DEFINER
  SET search_path TO ''
  AS $function$
begin
  -- The lock makes a suspension wait for a write that is under way, so that it covers that write too.
  if (select suspended_because is not null from public.accounts where profile_id = auth.uid() for key share) then
    perform private.refuse(403, 'Your account is suspended.');
  end if;
  return new;
end $function$;

CREATE OR REPLACE FUNCTION private.release_hold (
  checkout text
)
  RETURNS void
  LANGUAGE sql
  SET search_path TO ''
  AS $function$
  update public.calls set status = 'lapsed' where status = 'held' and checkout_id = checkout;
$function$;

CREATE OR REPLACE FUNCTION private.retitle_call_payment()
  RETURNS TRIGGER
  LANGUAGE plpgsql
  SECURITY DEFINER
  SET search_path TO ''
  AS $function$
begin
  update public.payments set title = private.call_title(new) where stripe_id = new.checkout_id;
  return null;
end $function$;

CREATE OR REPLACE FUNCTION private.return_upgrades()
  RETURNS TRIGGER
  LANGUAGE plpgsql
  SECURITY DEFINER
  SET search_path TO ''
  AS $function$
begin
  update public.payments set is_unwanted = true
  where membership_id = new.membership_id and kind = 'upgrade' and covers_until = new.covers_until and covers_until > now()
    and tier_price > new.tier_price;

  update public.payments set is_unwanted = true
  where fan_id = new.fan_id and creator_id = new.creator_id and membership_id <> new.membership_id and tier_id = new.tier_id
    and amount = 0 and paid_at between new.paid_at and new.covers_until and new.covers_until > now()
    and exists (select from public.memberships where id = membership_id and not is_gift);
  return null;
end $function$;

CREATE OR REPLACE FUNCTION private.review_payments (
  person     uuid,
  noticed_at timestamp with time zone
)
  RETURNS boolean
  LANGUAGE plpgsql
  SET search_path TO ''
  SET plan_cache_mode TO 'force_custom_plan'
  AS $function$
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
end $function$;

CREATE OR REPLACE FUNCTION private.run_on_paid (
  payment public.payments
)
  RETURNS public.payments
  LANGUAGE plpgsql
  SET search_path TO ''
  AS $function$
declare
  handler constant regproc := (select on_paid from private.payment_kinds where name = payment.kind);
begin
  if handler is not null then
    execute format('select * from %s($1)', handler) into payment using payment;
  end if;
  return payment;
end $function$;

CREATE OR REPLACE FUNCTION private.run_on_reversed()
  RETURNS TRIGGER
  LANGUAGE plpgsql
  SECURITY DEFINER
  SET search_path TO ''
  AS $function$
declare
  handler constant regproc := (select on_reversed from private.payment_kinds where name = new.kind);
begin
  if handler is not null then
    execute format('select %s($1)', handler) using new;
  end if;
  return null;
end $function$;

CREATE OR REPLACE FUNCTION private.settle_claim (
  missed  public.calls,
  verdict public.claim_outcome,
  why     text                 DEFAULT NULL::text
)
  RETURNS void
  LANGUAGE plpgsql
  SET search_path TO ''
  AS $function$
begin
  update public.no_show_claims set outcome = verdict, reason = why where call_id = missed.id and outcome is null;
  if not found then
    return;
  elsif verdict not in ('repaid', 'rejected') then
    perform private.refund_call(missed);
  end if;
  perform private.notify_of_claim(missed, person, 'callClaimSettled') from unnest(array[missed.fan_id, missed.creator_id]) person;
  perform private.erase_statements(missed);
end $function$;

CREATE OR REPLACE FUNCTION private.start_stream (
  video        uuid,
  connected_at timestamp with time zone
)
  RETURNS void
  LANGUAGE plpgsql
  SET search_path TO ''
  AS $function$
declare
  stream public.streams;
  was_previewing boolean;
begin
  update public.streams set started_at = now(), seen_at = now(), bytes = case when previewed_at is null then bytes else 0 end
  where video_id = video and started_at is null
  returning * into stream;

  if stream.previewed_at is not null then
    was_previewing := connected_at <= stream.previewed_at;
    insert into private.stream_periods (video_id, began_at, ended_at, visibility, audience, tier_id, price, is_in_playlist)
    select video, coalesce(last_end, '-infinity'),
      -- An app that connected after the preview has its own playlist and recording, so the preview
      -- ends before it came. The worker adds a margin of a second to each period, so that is taken off.
      greatest(last_end, case when was_previewing then now() else connected_at - interval '1 second' end),
      visibility, audience, tier_id, price, was_previewing
    from public.videos, (select max(ended_at) as last_end from private.stream_periods where video_id = video) earlier
    where id = video;
    update private.stream_periods set is_preview = true where video_id = video;
  end if;
  perform private.announce_stream(video);
end $function$;

CREATE OR REPLACE FUNCTION private.stream_chat_json (
  video public.videos
)
  RETURNS jsonb
  LANGUAGE sql
  STABLE
  SET search_path TO ''
  AS $function$
  select jsonb_build_object(
    'topic', private.stream_topic(video),
    'readAt', floor(extract(epoch from now()) * 1000),
    -- For the page to leave out of what is broadcast.
    'blockedIds', array(select blocked_id from public.blocks where blocker_id = auth.uid() limit 1000),
    -- A page is 50 lines. The extra one tells the client that there are earlier ones.
    'lines', public.list_stream_lines(video.id, 51)
  );
$function$;

CREATE OR REPLACE FUNCTION private.undo_paid_call (
  payment public.payments
)
  RETURNS void
  LANGUAGE sql
  SET search_path TO ''
  AS $function$
  select private.cancel_call(calls, payment.fan_id) from public.calls
  where checkout_id = payment.stripe_id and status = 'confirmed' and starts_at > now();

  select private.settle_claim(calls, 'repaid') from public.calls
  where checkout_id = payment.stripe_id and is_no_show and not private.is_kept(payment);
$function$;

CREATE OR REPLACE FUNCTION private.videos_json (
  page private.placed_video[]
)
  RETURNS json
  LANGUAGE plpgsql
  STABLE
  SET search_path TO ''
  SET plan_cache_mode TO 'force_generic_plan'
  AS $function$
begin
  return to_json(array(
    select json_build_object(
      'id', video.id,
      'place', place,
      'title', title,
      'description', description,
      'visibility', visibility,
      'status', status,
      'audience', audience,
      'isOffSale', audience = 'buyers' and price is null,
      -- The viewer that its pass names, if it is paid or a moderator is judging it. Null if it is locked.
      'viewerId', case
        when (audience <> 'everyone' or (visibility = 'Private' and video.creator_id <> auth.uid())) and private.can_watch(video.id)
        then auth.uid()
      end,
      'durationSeconds', duration_seconds,
      'accessKey', access_key,
      'createdAt', created_at,
      'publishedAt', published_at,
      'publishAt', publish_at,
      'views', coalesce((select views from public.video_stats where video_id = video.id), 0),
      'creator', (select private.profile_json(profiles) from public.profiles where id = video.creator_id),
      'thumbnails', coalesce(
        (
          select json_agg(json_build_object('width', width, 'height', height, 'publicPath', public_path) order by width)
          from public.video_files where video_id = video.id and kind = 'thumbnail' and visibility = 'Public'
          having every(public_path is not null)
        ),
        private.files_json(video.id, 'thumbnail')::json
      )
    )
    from unnest(page) with ordinality item (id, place, number) join public.videos video using (id)
    order by number
  ));
end $function$;

CREATE OR REPLACE FUNCTION public.admit_publisher (
  video      uuid,
  key        text,
  connection uuid
)
  RETURNS text
  LANGUAGE plpgsql
  SECURITY DEFINER
  SET search_path TO ''
  AS $function$
declare
  stream public.streams;
  cause text;
begin
  select * into stream from public.streams where video_id = video for no key update;
  if not found then
    return 'There is no such stream.';
  end if;

  if stream.ended_at is null and stream.key_hash is distinct from private.hash(key) then
    cause := 'Its stream key is wrong, or has been replaced.';
    -- Any viewer knows the path and could try a wrong key, so a creator whose app is sending is not told.
    perform private.note_refusal(video, cause)
    where not exists (select from private.publishers where video_id = video and seen_at > now() - interval '3 seconds');
    return cause;
  end if;

  cause := private.bar_to_streaming(stream);
  if cause is null then
    insert into private.publishers (connection_id, video_id) values (connection, video) on conflict do nothing;
  else
    perform private.note_refusal(video, cause);
  end if;
  return cause;
end $function$;

CREATE OR REPLACE FUNCTION public.begin_email_change (
  person          uuid,
  new_email       text,
  other_spellings text[] DEFAULT '{}'::text[]
)
  RETURNS void
  LANGUAGE plpgsql
  SECURITY DEFINER
  SET search_path TO ''
  AS $function$
declare
  wanted constant bytea := private.hash(lower(new_email));
begin
  -- A suspended account's address is barred, so nobody may move away from one or on to one.
  if not private.is_in_good_standing(person) then
    perform private.refuse(403, 'Your account is suspended.');
  elsif exists (
    select from private.deleted_accounts, unnest(other_spellings || new_email) spelling
    where barred_email_hash = private.hash(lower(spelling))
  ) then
    perform private.refuse(403, 'This email address belonged to a suspended account.');
  end if;

  update private.email_changes set is_called_off = true where profile_id = person;
  insert into private.email_changes (profile_id, email_hash) values (person, wanted)
  on conflict (profile_id, email_hash) do update set is_called_off = false, asked_at = now();
end $function$;

CREATE OR REPLACE FUNCTION public.begin_stream (
  title       text,
  visibility  public.visibility,
  audience    public.audience          DEFAULT 'everyone'::public.audience,
  tier_id     uuid                     DEFAULT NULL::uuid,
  price       integer                  DEFAULT NULL::integer,
  starts_at   timestamp with time zone DEFAULT NULL::timestamp WITH time zone,
  starts_zone text                     DEFAULT NULL::text
)
  RETURNS jsonb
  LANGUAGE plpgsql
  SECURITY DEFINER
  SET search_path TO ''
  AS $function$
#variable_conflict use_variable
declare
  video uuid;
begin
  insert into public.videos (creator_id, title, status, is_stream) values (auth.uid(), title, 'streaming', true)
  returning id into video;
  insert into public.streams (video_id, creator_id) values (video, auth.uid());

  -- Set by updates, since the triggers that check publishing, charging and the time fire on update.
  update public.videos set visibility = visibility, audience = audience, tier_id = tier_id, price = price where id = video;
  update public.streams set starts_at = starts_at, starts_zone = starts_zone where video_id = video;
  return jsonb_build_object('videoId', video, 'key', public.replace_stream_key(video));
end $function$;

CREATE OR REPLACE FUNCTION public.book_call (
  fan            uuid,
  creator        uuid,
  start          timestamp with time zone,
  zone           text,
  fan_note       text,
  expected_price integer                  DEFAULT NULL::integer
)
  RETURNS jsonb
  LANGUAGE plpgsql
  SECURITY DEFINER
  SET search_path TO ''
  AS $function$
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
end $function$;

CREATE OR REPLACE FUNCTION public.create_invitation (
  note text
)
  RETURNS text
  LANGUAGE plpgsql
  SECURITY DEFINER
  SET search_path TO ''
  AS $function$
begin
  perform private.require_moderator();
  if note is null or length(note) > 100 then
    perform private.refuse(400, 'The note must be at most 100 characters');
  -- The moderators' screen lists them all on one page.
  elsif (select count(*) from public.invitations where expires_at > now()) >= 200 then
    perform private.refuse(409, '200 invitations are waiting, which is the limit. Revoke one to make room.');
  end if;
  return private.invite(note);
end $function$;

CREATE OR REPLACE FUNCTION public.end_own_stream (
  video uuid
)
  RETURNS void
  LANGUAGE plpgsql
  SECURITY DEFINER
  SET search_path TO ''
  AS $function$
begin
  -- Lock the video before the stream, as the worker does, to avoid a deadlock.
  perform from public.videos where id = video and creator_id = auth.uid() for no key update;
  if (private.lock_own_stream(video)).started_at is null then
    perform private.refuse(409, 'This stream has not started. To call it off, delete it.');
  end if;
  perform private.end_stream(video);
end $function$;

CREATE OR REPLACE FUNCTION public.get_block_losses (
  person uuid
)
  RETURNS jsonb
  LANGUAGE plpgsql
  STABLE
  SECURITY DEFINER
  SET search_path TO ''
  AS $function$
declare
  me constant uuid := auth.uid();
begin
  return jsonb_build_object(
    'isBlocked', private.is_blocking(person),
    'commentCount', (select count(*) from public.comments where author_id = person and creator_id = me),
    'lineCount', (select count(*) from public.stream_lines join public.streams using (video_id) where author_id = person and creator_id = me),
    'unreportedLines', array(
      select jsonb_build_object('id', line.id, 'body', body)
      from public.stream_lines line join public.streams using (video_id)
      where author_id = person and creator_id = me
        and not exists (select from public.reports where subject_id = line.id and reporter_id = me)
      order by line.created_at desc limit 5
    ),
    'memberships', array(
      select private.membership_json(memberships) || jsonb_build_object('isMine', fan_id = me)
      from public.memberships
      where (fan_id, creator_id) in ((me, person), (person, me)) and is_live and not is_ending
      order by created_at
    ),
    'calls', array(
      select jsonb_build_object(
        'id', calls.id,
        'isMine', calls.fan_id = me,
        'startsAt', starts_at,
        'paid', (
          select jsonb_build_object('amount', amount - refunded, 'currency', currency)
          from public.payments where stripe_id = calls.checkout_id and stands limit 1
        ),
        'isRefunded', calls.fan_id <> me or private.is_flexible(calls)
      )
      from public.calls
      where (calls.fan_id, calls.creator_id) in ((me, person), (person, me)) and status = 'confirmed'
        and now() < case when calls.creator_id = me then ends_at else starts_at end
      order by starts_at
    )
  );
end $function$;

CREATE OR REPLACE FUNCTION public.get_messages (
  chat_id    uuid,
  page_size  integer,
  before_seq integer DEFAULT NULL::integer,
  after_seq  integer DEFAULT NULL::integer
)
  RETURNS jsonb
  LANGUAGE plpgsql
  STABLE
  SET search_path TO ''
  AS $function$
declare
  -- Worked out first: under row-level security, arithmetic in the query would not bound the index scan.
  size bigint := least(page_size, 100);
  newest int := (select last_seq from public.chats where id = chat_id);
  low bigint := coalesce(after_seq, least(before_seq - 1, newest) - size);
  high bigint := low + size;
begin
  if newest is null then
    return null;
  end if;
  return jsonb_build_object(
    'chat', public.get_chat(chat_id),
    'messages', to_jsonb(array(
      select private.message_json(messages) from public.messages
      where messages.chat_id = get_messages.chat_id and seq > low and seq <= high
      order by seq
    ))
  );
end $function$;

CREATE OR REPLACE FUNCTION public.list_videos (
  page_size   integer,
  before_rank bigint              DEFAULT '9223372036854775807'::bigint,
  before_id   uuid                DEFAULT 'ffffffff-ffff-ffff-ffff-ffffffffffff'::uuid,
  sort        public.feed_order   DEFAULT 'newest'::public.feed_order,
  length      public.video_length DEFAULT NULL::public.video_length,
  creator     uuid                DEFAULT NULL::uuid,
  topic       text                DEFAULT NULL::text,
  followed    boolean             DEFAULT false
)
  RETURNS json
  LANGUAGE plpgsql
  STABLE
  SECURITY DEFINER
  SET search_path TO ''
  AS $function$
declare
  ranked text := format(
    'select video_id, %1$I as place from public.listings where (%1$I, video_id) < ($2, $3)', sort
  ) || concat(
    case when sort = 'trending' then ' and trending > 0' end,
    case when length is not null then ' and length = $4' end,
    case when creator is not null then ' and creator_id = $5' end,
    case when topic is not null then ' and video_id = any (array(
      select video_id from public.video_topics where topic = $6 order by newest desc, video_id desc limit 1000
    ))' end
  );
  best constant text := ' order by place desc, video_id desc limit ';
  page private.placed_video[];
begin
  if followed then
    -- Rank the followed creators by their best video. A page of N can only come from the first N of them.
    ranked := format(
      'select video.* from (
        select followed.creator_id
        from (select creator_id from public.follows where follower_id = (select auth.uid())) followed,
          lateral (%1$s and creator_id = followed.creator_id %2$s 1) top
        %2$s $1
      ) leading_creator, lateral (%1$s and creator_id = leading_creator.creator_id %2$s $1) video',
      ranked, best
    );
  end if;

  execute format('select array(select page::private.placed_video from (%s %s $1) page)', ranked, best)
  into page using least(page_size, 101), before_rank, before_id, length, creator, private.topic_of(topic);
  return private.videos_json(page);
end $function$;

CREATE OR REPLACE FUNCTION public.move_call (
  call_id uuid,
  person  uuid,
  start   timestamp with time zone,
  zone    text                     DEFAULT NULL::text
)
  RETURNS void
  LANGUAGE plpgsql
  SECURITY DEFINER
  SET search_path TO ''
  AS $function$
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
end $function$;

CREATE OR REPLACE FUNCTION public.open_own_stream (
  video uuid
)
  RETURNS void
  LANGUAGE plpgsql
  SECURITY DEFINER
  SET search_path TO ''
  AS $function$
declare
  stream public.streams;
begin
  -- Lock the video before the stream, as the worker does, to avoid a deadlock.
  perform from public.videos where id = video and creator_id = auth.uid() for no key update;
  stream := private.lock_own_stream(video);
  if stream.started_at is null or stream.ended_at is not null then
    perform private.refuse(409, 'This stream is not under way.');
  end if;
  update public.videos set visibility = 'Public' where id = video and visibility <> 'Public' and published_at is null;
  if not found then
    perform private.refuse(409, 'This stream has been Public already. Change its visibility under Edit.');
  end if;
  update private.stream_periods set is_rehearsal = true where video_id = video and is_closed;
end $function$;

CREATE OR REPLACE FUNCTION public.record_expired_checkouts (
  checkouts jsonb
)
  RETURNS void
  LANGUAGE plpgsql
  SECURITY DEFINER
  SET search_path TO ''
  AS $function$
declare
  expired record;
begin
  for expired in
    select id, on_expired::regproc as handler
    from jsonb_to_recordset(checkouts) checkout (id text, kind text) join private.payment_kinds on name = kind
    where on_expired is not null
  loop
    execute format('select %s($1)', expired.handler) using expired.id;
  end loop;
end $function$;

REVOKE ALL ON FUNCTION "public"."record_expired_checkouts"(jsonb) FROM PUBLIC, "anon", "authenticated";

CREATE OR REPLACE FUNCTION public.search_people (
  query     text,
  page_size integer
)
  RETURNS jsonb
  LANGUAGE plpgsql
  STABLE
  SECURITY DEFINER
  SET search_path TO ''
  SET enable_seqscan TO 'off'
  SET enable_hashjoin TO 'off'
  SET enable_mergejoin TO 'off'
  SET plan_cache_mode TO 'force_generic_plan'
  SET jit TO 'off'
  AS $function$
declare
  wanted text := regexp_replace(private.search_fold(query), '^\s*@?|\s+$', '', 'g');
  -- In a name, the only punctuation that separates words is a hyphen between two letters.
  terms_wanted tsquery := private.phrases_query(array(
    select regexp_replace(phrase, '([[:alnum:]])-(?=[[:alnum:]])', '\1 ', 'g') from regexp_split_to_table(wanted, '\s+') phrase
  ));
begin
  return to_jsonb(array(
    with candidates (id, username, name) as (
      -- Exact matches are fetched apart, so that a thousand near ones cannot crowd them out.
      select profile_id, username, name from private.people_index
      where profile_id = (select id from public.profiles where username = wanted)
      union (select profile_id, username, name from private.people_index where name = wanted limit 100)
      union (select profile_id, username, name from private.people_index where terms @@ terms_wanted limit 899)
    )
    select (select private.profile_json(profiles) from public.profiles where id = candidates.id)
    from candidates
    order by
      username = wanted desc,
      name = wanted desc,
      starts_with(username, wanted) or starts_with(name, wanted) desc,
      strpos(name, ' ' || wanted) > 0 desc,
      length(name),
      username
    limit least(page_size, 100)
  ));
end $function$;

CREATE OR REPLACE FUNCTION public.start_own_stream (
  video uuid
)
  RETURNS void
  LANGUAGE plpgsql
  SECURITY DEFINER
  SET search_path TO ''
  AS $function$
declare
  stream public.streams;
  bar text;
begin
  -- Lock the video before the stream, as the worker does, to avoid a deadlock.
  perform from public.videos where id = video and creator_id = auth.uid() for no key update;
  stream := private.lock_own_stream(video);
  if stream.started_at is not null and stream.ended_at is null then
    return;
  end if;

  bar := coalesce(private.bar_to_streaming(stream), case
    when not private.is_previewing(stream) then 'Nothing is coming from your streaming app. Start it, and then press Go Live.'
  end);
  if bar is not null then
    perform private.refuse(409, bar);
  end if;
  perform private.start_stream(video, stream.previewed_at);
end $function$;

CREATE TRIGGER handle_reversal
  AFTER UPDATE OF refunded, dispute, is_unwanted ON public.payments
  FOR EACH ROW
  WHEN ((NOT new.stands))
  EXECUTE FUNCTION private.run_on_reversed();

REVOKE ALL ON FUNCTION "private"."confirm_paid_call"(public.payments) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."confirm_paid_call"(public.payments) FROM "postgres";

GRANT EXECUTE ON FUNCTION "private"."confirm_paid_call"(public.payments) TO "postgres";

REVOKE ALL ON FUNCTION "private"."discard_stray_objects"(interval) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."discard_stray_objects"(interval) FROM "postgres";

GRANT EXECUTE ON FUNCTION "private"."discard_stray_objects"(interval) TO "postgres";

REVOKE ALL ON FUNCTION "private"."has_calls_for_members"(uuid) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."has_calls_for_members"(uuid) FROM "postgres";

GRANT EXECUTE ON FUNCTION "private"."has_calls_for_members"(uuid) TO "postgres";

REVOKE ALL ON FUNCTION "private"."has_other_benefits"(uuid) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."has_other_benefits"(uuid) FROM "postgres";

GRANT EXECUTE ON FUNCTION "private"."has_other_benefits"(uuid) TO "postgres";

REVOKE ALL ON FUNCTION "private"."notify_of_claim"(public.calls, uuid, public.notification_kind) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."notify_of_claim"(public.calls, uuid, public.notification_kind) FROM "postgres";

GRANT EXECUTE ON FUNCTION "private"."notify_of_claim"(public.calls, uuid, public.notification_kind) TO "postgres";

REVOKE ALL ON FUNCTION "private"."refund_call"(public.calls) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."refund_call"(public.calls) FROM "postgres";

GRANT EXECUTE ON FUNCTION "private"."refund_call"(public.calls) TO "postgres";

REVOKE ALL ON FUNCTION "private"."release_hold"(text) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."release_hold"(text) FROM "postgres";

GRANT EXECUTE ON FUNCTION "private"."release_hold"(text) TO "postgres";

REVOKE ALL ON FUNCTION "private"."run_on_paid"(public.payments) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."run_on_paid"(public.payments) FROM "postgres";

GRANT EXECUTE ON FUNCTION "private"."run_on_paid"(public.payments) TO "postgres";

REVOKE ALL ON FUNCTION "private"."run_on_reversed"() FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."run_on_reversed"() FROM "postgres";

GRANT EXECUTE ON FUNCTION "private"."run_on_reversed"() TO "postgres";

REVOKE ALL ON FUNCTION "private"."undo_paid_call"(public.payments) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."undo_paid_call"(public.payments) FROM "postgres";

GRANT EXECUTE ON FUNCTION "private"."undo_paid_call"(public.payments) TO "postgres";

REVOKE ALL ON FUNCTION "public"."record_expired_checkouts"(jsonb) FROM "postgres";

GRANT EXECUTE ON FUNCTION "public"."record_expired_checkouts"(jsonb) TO "postgres";

GRANT EXECUTE ON FUNCTION "public"."record_expired_checkouts"(jsonb) TO "service_role";
