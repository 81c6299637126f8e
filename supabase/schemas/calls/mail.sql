-- The notifications, mails and calendar invitations about a call.

-- Someone who deletes their account still has their calls in their calendar. Each cancellation waits here with
-- their email address until it is sent, for a day at most.
create table private.last_call_mails (
  call_id uuid not null references public.calls on delete cascade,
  -- Not a foreign key, since the profile may be erased first.
  person_id uuid not null,
  email text not null,
  -- `call_json`, as they saw it.
  call jsonb not null,
  created_at timestamptz not null default now(),
  primary key (call_id, person_id)
);

alter table private.last_call_mails enable row level security;

-- Tells both sides of a booking, a change or a reminder, by a notification and a mail.
create function private.announce_call() returns trigger
language plpgsql security definer set search_path = '' as $$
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
end $$;

-- Mails a cancellation to someone whose account is being deleted.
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

-- What the worker needs to write a mail. A site that verifies email addresses mails only verified ones, or anyone
-- could make it write to strangers.
create function private.call_mail(call_id uuid, person uuid) returns jsonb
language sql stable set search_path = '' as $$
  select jsonb_build_object('email', email, 'hasLeft', false, 'call', private.call_json(calls, person))
  from public.calls, public.accounts, private.limits
  where id = call_id and profile_id = person and email is not null and (email_verified or not needs_verified_email)
  union all
  select jsonb_build_object('email', email, 'hasLeft', true, 'call', call || jsonb_build_object('payment', private.call_payment_json(call_id)))
  from private.last_call_mails where call_id = call_mail.call_id and person_id = person;
$$;
