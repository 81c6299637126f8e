-- A fan who reports that a creator missed a paid call claims its money. They get it, unless the creator contests in
-- time and a moderator then agrees with the creator. `contested-calls.sql` has those two steps.
-- The public functions are definer functions, since no role may write these tables.

create type public.claim_outcome as enum (
  -- These refund the call: the creator agreed or did not answer, or a moderator agreed or did not answer.
  'accepted', 'uncontested', 'upheld', 'undecided',
  -- The money went back some other way.
  'repaid',
  -- A moderator agreed with the creator.
  'rejected'
);

create table public.no_show_claims (
  call_id uuid primary key references public.calls on delete cascade,
  fan_statement text not null check (length(fan_statement) <= 1000),
  creator_statement text not null default '' check (length(creator_statement) <= 1000),
  contested_at timestamptz(3),
  -- If it is still open at this time, it is refunded. This is the creator's deadline, and then the moderators'.
  due_at timestamptz(3) not null,
  -- Null while it is open.
  outcome public.claim_outcome,
  -- The moderator's reason, which both sides read.
  reason text,
  created_at timestamptz(3) not null default now()
);

create index no_show_claims_open on public.no_show_claims (due_at) where outcome is null;

alter table public.no_show_claims enable row level security;

insert into private.exports (source, own_rows)
values ('public.no_show_claims', 'call_id in (select id from public.calls where fan_id = $1 or creator_id = $1)');

-- If there is no money to claim, this files a report about the creator. A fan who gave no statement can add one by
-- reporting again.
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

-- Returns false if there is no money to claim.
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

-- Records the outcome, refunds the call if that is due, and tells both sides. Does nothing to a settled claim.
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

-- Runs when an account is deleted. A creator who has left can no longer contest, so the fan need not wait.
create function private.leave_claims() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  perform private.settle_claim(calls, 'uncontested') from public.calls join public.no_show_claims on call_id = id
  where creator_id = old.profile_id and contested_at is null;
  perform private.erase_statements(calls) from public.calls where is_no_show and (fan_id = old.profile_id or creator_id = old.profile_id);
  return null;
end $$;

-- Erases what a deleted account wrote. A statement is evidence, so it stays until the claim is settled.
create function private.erase_statements(missed public.calls) returns void
language sql set search_path = '' as $$
  update public.no_show_claims set
    fan_statement = case when exists (select from public.accounts where profile_id = missed.fan_id) then fan_statement else '' end,
    creator_statement = case when exists (select from public.accounts where profile_id = missed.creator_id) then creator_statement else '' end
  where call_id = missed.id and outcome is not null;
$$;

-- It has no actor, so that no block drops it. `app/features/notifications/wording/calls.ts` parses the facts.
create function private.notify_of_claim(missed public.calls, person uuid, news public.notification_kind) returns void
language sql set search_path = '' as $$
  select private.notify(person, news, facts => jsonb_build_object(
    'callId', missed.id, 'isHost', person = missed.creator_id, 'timeZone', private.call_zone(missed, person),
    'title', title, 'amount', amount - refunded, 'currency', currency,
    'dueAt', due_at, 'outcome', outcome, 'reason', reason
  ))
  from public.no_show_claims, public.payments where call_id = missed.id and stripe_id = missed.checkout_id;
$$;

create function private.check_statement(statement text) returns void
language sql set search_path = '' as $$
  select private.refuse(400, 'Say what happened in at most 1,000 characters') where (length(statement) <= 1000) is not true;
$$;
