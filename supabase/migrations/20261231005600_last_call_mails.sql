-- Someone who deletes their account still has their calls in their calendar. Each cancellation waits
-- here with the address, until it is sent or for a day.
create table private.last_call_mails (
  call_id uuid not null references public.calls on delete cascade,
  -- No reference, since the profile may be erased first.
  person_id uuid not null,
  email text not null,
  -- `call_json`, as they saw it.
  call jsonb not null,
  created_at timestamptz not null default now(),
  primary key (call_id, person_id)
);

alter table private.last_call_mails enable row level security;

create function private.mail_last_cancellation(booked public.calls, closed public.accounts) returns void
language plpgsql set search_path = '' as $$
begin
  insert into private.last_call_mails (call_id, person_id, email, call)
  select booked.id, closed.profile_id, closed.email, private.call_json(booked, closed.profile_id) || '{"note": "", "claim": null}'
  from private.limits where closed.email is not null and (closed.email_verified or not needs_verified_email);
  if found then
    perform private.enqueue('mail_call', jsonb_build_object(
      'callId', booked.id, 'profileId', closed.profile_id, 'news', 'callCancelled', 'revision', booked.revision
    ), max_attempts => 10);
  end if;
end $$;

create or replace function private.cancel_calls() returns trigger
language plpgsql security definer set search_path = '' as $$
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

    -- Their words go with them.
    update public.calls set note = '' where fan_id = old.profile_id;
    update public.calls set link = null where creator_id = old.profile_id;
  end if;
  return null;
end $$;

-- For the worker. A real site mails only an address that is verified, or anyone could have it write to strangers.
create or replace function private.call_mail(call_id uuid, person uuid) returns jsonb
language sql stable set search_path = '' as $$
  select jsonb_build_object('email', email, 'hasLeft', false, 'call', private.call_json(calls, person))
  from public.calls, public.accounts, private.limits
  where id = call_id and profile_id = person and email is not null and (email_verified or not needs_verified_email)
  union all
  select jsonb_build_object('email', email, 'hasLeft', true, 'call', call || jsonb_build_object('payment', private.call_payment_json(call_id)))
  from private.last_call_mails where call_id = call_mail.call_id and person_id = person;
$$;

-- Run every minute.
create or replace function private.sweep_calls() returns void
language sql set search_path = '' as $$
  update public.calls set is_reminded = true
  where status = 'confirmed' and not is_reminded and starts_at between now() and now() + interval '1 hour';

  update public.calls set status = 'lapsed' where status = 'held' and held_until < now();

  delete from public.calls where status = 'lapsed' and held_until < now() - interval '7 days';

  -- A claim that is being answered just now is left for the next sweep.
  with due as (
    select call_id, contested_at from public.no_show_claims where outcome is null and due_at <= now() for no key update skip locked
  )
  select private.settle_claim(calls, case when contested_at is null then 'uncontested' else 'undecided' end::public.claim_outcome)
  from due join public.calls on id = call_id;

  delete from private.last_call_mails where created_at < now() - interval '1 day';
$$;
