-- For the constraints against overlapping calls.
create extension if not exists btree_gist with schema extensions;

-- A paid call is `held` while its checkout is open, and `lapsed` if that ends unpaid.
create type public.call_status as enum ('held', 'lapsed', 'confirmed', 'cancelled');

-- A one-to-one call that a fan has booked with a creator. It takes place at the creator's meeting link.
create table public.calls (
  id uuid primary key default gen_random_uuid(),
  creator_id uuid references public.profiles on delete set null,
  fan_id uuid references public.profiles on delete set null,
  status public.call_status not null,
  starts_at timestamptz(3) not null,
  ends_at timestamptz(3) not null check (ends_at > starts_at),
  -- The end, plus the creator's buffer.
  busy_until timestamptz(3) not null check (busy_until >= ends_at),
  fan_zone text not null check (length(fan_zone) <= 64),
  note text not null check (length(note) <= 1000),
  -- Null once the creator's account is deleted.
  link public.meeting_link,
  -- Null for a free call.
  price int,
  held_until timestamptz,
  -- The Checkout session. Once that is paid, this is the `stripe_id` of the call's payment.
  checkout_id text unique,
  -- Counts its changes. It is iCalendar's SEQUENCE, by which a calendar knows the newest version.
  revision int not null default 0,
  changed_at timestamptz(3) not null default now(),
  -- If the creator made the last move, the fan can cancel with a refund at any time.
  was_moved_by_creator boolean not null default false,
  is_reminded boolean not null default false,
  is_no_show boolean not null default false,
  -- Its start before the last move.
  moved_from timestamptz(3),
  constraint calls_of_a_creator_never_overlap
    exclude using gist (creator_id with =, tstzrange(starts_at, busy_until) with &&) where (status in ('held', 'confirmed')),
  constraint calls_of_a_fan_never_overlap
    exclude using gist (fan_id with =, tstzrange(starts_at, ends_at) with &&) where (status in ('held', 'confirmed'))
);

create index calls_by_creator on public.calls (creator_id, starts_at);
create index calls_by_fan on public.calls (fan_id, starts_at);
create index calls_held on public.calls (held_until) where status = 'held';
create index calls_to_remind on public.calls (starts_at) where status = 'confirmed' and not is_reminded;

alter table public.calls enable row level security;
grant select on public.calls to authenticated;

-- A row holds the meeting link, so it cannot be read unless the call is confirmed.
create policy "The two sides read their confirmed calls" on public.calls
  for select to authenticated using (status = 'confirmed' and (select auth.uid()) in (fan_id, creator_id));

create trigger announce_booking before insert on public.calls
  for each row when (new.status = 'confirmed') execute function private.announce_call();

create trigger announce_change before update on public.calls
  for each row when (old.status <> 'cancelled' and new.status in ('confirmed', 'cancelled'))
  execute function private.announce_call();

create trigger retitle_call_payment after update of starts_at, fan_zone on public.calls
  for each row when (new.price is not null and (new.starts_at, new.fan_zone) <> (old.starts_at, old.fan_zone))
  execute function private.retitle_call_payment();

insert into private.exports (source, own_rows, hidden_columns)
values ('public.calls', $$(fan_id = $1 or creator_id = $1) and status in ('confirmed', 'cancelled')$$, '{link}');

-- The worker runs this every minute, for reminders, unpaid holds and overdue no-show claims.
create function private.sweep_calls() returns void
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

-- Locks one of the person's calls for a change. Refuses if it is cancelled or over.
create function private.hold_call(call_id uuid, person uuid) returns public.calls
language plpgsql set search_path = '' as $$
declare
  booked public.calls;
begin
  select * into booked from public.calls
  where id = call_id and person in (fan_id, creator_id) and status in ('confirmed', 'cancelled') for no key update;
  if not found then
    perform private.refuse(404, 'Call not found');
  elsif booked.status = 'cancelled' then
    perform private.refuse(409, 'This call has been cancelled.');
  elsif booked.ends_at <= now() then
    perform private.refuse(409, 'This call is over.');
  end if;
  return booked;
end $$;
