-- A fan who reports that a creator missed a paid call claims its money. They get it unless the
-- creator contests in time and a moderator then agrees with the creator.

create type public.claim_outcome as enum (
  -- These refund the call.
  'accepted', 'uncontested', 'upheld', 'undecided',
  -- The money went back some other way.
  'repaid',
  'rejected'
);

create table public.no_show_claims (
  call_id uuid primary key references public.calls on delete cascade,
  fan_statement text not null check (length(fan_statement) <= 1000),
  creator_statement text not null default '' check (length(creator_statement) <= 1000),
  contested_at timestamptz(3),
  -- When it is refunded if it is still open: the creator's deadline, and then the moderators'.
  due_at timestamptz(3) not null,
  -- Null while it is open.
  outcome public.claim_outcome,
  -- The moderator's, which both sides read.
  reason text,
  created_at timestamptz(3) not null default now()
);

create index no_show_claims_open on public.no_show_claims (due_at) where outcome is null;

alter table public.no_show_claims enable row level security;

insert into private.exports (source, own_rows)
values ('public.no_show_claims', 'call_id in (select id from public.calls where fan_id = $1 or creator_id = $1)');

-- With no money to claim, it is a report about the creator. A fan who gave no statement can add one
-- by reporting again. Definer, as are the rest, since nobody may write the tables.
create function public.report_no_show(call_id uuid, statement text default '') returns void
language plpgsql security definer set search_path = '' as $$
declare
  missed public.calls;
  words text;
begin
  perform private.check_statement(statement);
  select * into missed from public.calls where id = call_id and fan_id = auth.uid() and status = 'confirmed' for no key update;
  if not found then
    perform private.refuse(404, 'Call not found');
  elsif missed.is_no_show then
    update public.no_show_claims claim set fan_statement = statement
    where claim.call_id = missed.id and outcome is null and fan_statement = '';
    return;
  elsif now() not between missed.starts_at and missed.starts_at + interval '14 days' then
    perform private.refuse(409, 'A no-show can be reported from the start of the call, for 14 days.');
  end if;

  update public.calls set is_no_show = true where id = missed.id;
  if private.open_claim(missed, statement) or not exists (select from public.accounts where profile_id = missed.creator_id) then
    return;
  end if;

  words := format(
    'Did not come to a %s call on %s UTC.',
    case when missed.price is null then 'free' else 'paid' end, to_char(missed.starts_at at time zone 'UTC', 'YYYY-MM-DD HH24:MI')
  );
  perform public.report(
    'person', missed.creator_id, coalesce(earlier.reason, 'other'), left(concat_ws(e'\n', words, nullif(statement, ''), earlier.note), 1000)
  )
  from (select) one_row left join public.reports earlier on subject_id = missed.creator_id and reporter_id = auth.uid() and outcome is null;
  perform private.notify(missed.creator_id, 'callNoShow', actor_id => missed.fan_id);
end $$;

grant execute on function public.report_no_show to authenticated;

-- A call's times are shown to its creator in the zone of their hours.
create function private.call_zone(booked public.calls, person uuid) returns text
language sql stable set search_path = '' as $$
  select coalesce((select time_zone from public.availability where creator_id = person and person = booked.creator_id), booked.fan_zone);
$$;

-- From nobody, so that no block drops it. `app/features/notifications/wording/calls.ts` parses the facts.
create function private.notify_of_claim(missed public.calls, person uuid, news public.notification_kind) returns void
language sql set search_path = '' as $$
  select private.notify(person, news, facts => jsonb_build_object(
    'callId', missed.id, 'isHost', person = missed.creator_id, 'timeZone', private.call_zone(missed, person),
    'title', title, 'amount', amount - refunded, 'currency', currency,
    'dueAt', due_at, 'outcome', outcome, 'reason', reason
  ))
  from public.no_show_claims, public.payments where call_id = missed.id and stripe_id = missed.checkout_id;
$$;

-- A deleted account's statement is evidence, and so stays until the claim is settled.
create function private.erase_statements(missed public.calls) returns void
language sql set search_path = '' as $$
  update public.no_show_claims set
    fan_statement = case when exists (select from public.accounts where profile_id = missed.fan_id) then fan_statement else '' end,
    creator_statement = case when exists (select from public.accounts where profile_id = missed.creator_id) then creator_statement else '' end
  where call_id = missed.id and outcome is not null;
$$;

-- Does nothing to a claim that is already settled.
create function private.settle_claim(missed public.calls, verdict public.claim_outcome, why text default null) returns void
language plpgsql set search_path = '' as $$
begin
  update public.no_show_claims set outcome = verdict, reason = why where call_id = missed.id and outcome is null;
  if not found then
    return;
  elsif verdict not in ('repaid', 'rejected') then
    perform private.refund_call(missed);
  end if;
  perform private.notify_of_claim(missed, person, 'callClaimSettled') from unnest(array[missed.fan_id, missed.creator_id]) person;
  perform private.erase_statements(missed);
end $$;

-- The money is neither back with the fan nor on its way.
create function private.is_kept(payment public.payments) returns boolean
language sql immutable set search_path = '' as $$
  select not payment.is_unwanted and payment.refunded < payment.amount and payment.dispute is distinct from 'lost';
$$;

-- False if there is no money to claim.
create function private.open_claim(missed public.calls, statement text) returns boolean
language plpgsql set search_path = '' as $$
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
end $$;

-- A creator who has left can no longer contest, so the fan need not wait.
create function private.leave_claims() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  perform private.settle_claim(calls, 'uncontested') from public.calls join public.no_show_claims on call_id = id
  where creator_id = old.profile_id and contested_at is null;
  perform private.erase_statements(calls) from public.calls where is_no_show and (fan_id = old.profile_id or creator_id = old.profile_id);
  return null;
end $$;

create function private.check_statement(statement text) returns void
language sql set search_path = '' as $$
  select private.refuse(400, 'Say what happened in at most 1,000 characters') where (length(statement) <= 1000) is not true;
$$;

-- The claim on a call that the caller hosted, locked for their answer.
create function private.hold_claim(missed_call uuid) returns public.no_show_claims
language plpgsql set search_path = '' as $$
declare
  claim public.no_show_claims;
begin
  select * into claim from public.no_show_claims
  where call_id = missed_call and exists (select from public.calls where id = missed_call and creator_id = auth.uid()) for no key update;
  if not found then
    perform private.refuse(404, 'Call not found');
  end if;
  return claim;
end $$;

-- The creator can give way even after contesting.
create function public.accept_no_show(call_id uuid) returns void
language plpgsql security definer set search_path = '' as $$
begin
  if (private.hold_claim(call_id)).outcome = 'rejected' then
    perform private.refuse(409, 'A moderator has already decided. You can still refund the call under Earnings.');
  end if;
  perform private.settle_claim(calls, 'accepted') from public.calls where id = call_id;
end $$;

grant execute on function public.accept_no_show to authenticated;

-- A suspended creator can contest too. The moderators' deadline is for a site that has none who can decide.
create function public.contest_no_show(call_id uuid, statement text) returns void
language plpgsql security definer set search_path = '' as $$
declare
  claim public.no_show_claims := private.hold_claim(call_id);
  missed public.calls := (select calls from public.calls where id = call_id);
begin
  perform private.check_statement(statement);
  if statement !~ '\S' then
    perform private.refuse(400, 'Say what happened');
  elsif claim.contested_at is not null then
    return;
  elsif claim.outcome is not null or claim.due_at <= now() then
    perform private.refuse(409, 'This no-show can no longer be contested.');
  end if;

  update public.no_show_claims set creator_statement = statement, contested_at = now(), due_at = now() + interval '30 days'
  where no_show_claims.call_id = missed.id;
  perform private.notify_of_claim(missed, missed.fan_id, 'callContested');
  perform private.notify(profile_id, 'callToJudge') from public.accounts
  where is_moderator and suspended_because is null and not private.is_side_of(missed, profile_id);
end $$;

grant execute on function public.contest_no_show to authenticated;

-- False, and never null, once a side's profile is gone.
create function private.is_side_of(booked public.calls, person uuid) returns boolean
language sql immutable set search_path = '' as $$
  select (person in (booked.fan_id, booked.creator_id)) is true;
$$;

-- For moderators, without their own. The call's note and link stay between its two sides.
-- `app/features/calls/no-shows.server.ts` parses it.
create function public.list_contested_calls(
  page_size int,
  before_time timestamptz default 'infinity',
  before_id uuid default 'ffffffff-ffff-ffff-ffff-ffffffffffff'
) returns jsonb
language sql stable security definer set search_path = '' as $$
  select private.require_moderator();

  select to_jsonb(array(
    select jsonb_build_object(
      'id', id, 'createdAt', contested_at, 'dueAt', due_at, 'reportedAt', created_at, 'startsAt', starts_at, 'endsAt', ends_at,
      'payment', private.call_payment_json(id),
      'fan', private.person_json(fan_id), 'fanStatement', fan_statement,
      'creator', private.person_json(creator_id), 'creatorStatement', creator_statement
    )
    from public.no_show_claims join public.calls on id = call_id
    where outcome is null and (contested_at, id) < (before_time, before_id) and not private.is_side_of(calls, auth.uid())
    order by contested_at desc, id desc limit least(page_size, 101)
  ));
$$;

grant execute on function public.list_contested_calls to authenticated;

create function public.decide_no_show(call_id uuid, refunds boolean, reason text) returns void
language plpgsql security definer set search_path = '' as $$
declare
  missed public.calls := (select calls from public.calls where id = call_id);
begin
  perform private.require_moderator();
  perform private.require_reason(reason);
  if private.is_side_of(missed, auth.uid()) then
    perform private.refuse(403, 'Another moderator must decide a call of your own.');
  end if;
  perform from public.no_show_claims claim where claim.call_id = missed.id and contested_at is not null and outcome is null for no key update;
  if not found then
    perform private.refuse(409, 'That call no longer awaits a decision');
  end if;

  perform private.settle_claim(missed, case when refunds then 'upheld' else 'rejected' end::public.claim_outcome, reason);
  perform private.audit(case when refunds then 'refund no-show' else 'reject no-show' end, missed.creator_id, reason);
end $$;

grant execute on function public.decide_no_show to authenticated;
