-- An open report outlasts the account that it is about. A decided one is kept for 90 days.

-- The email address of a reported account that was deleted, so that the reporter can block it and a
-- moderator can bar it.
create table private.reported_addresses (
  report_id uuid primary key references public.reports on delete cascade,
  uid_hash bytea not null references private.deleted_accounts on delete cascade,
  email_hash bytea not null,
  -- An address that was never verified may be someone else's, so it cannot be barred.
  is_verified boolean not null,
  expires_at timestamptz not null default now() + interval '30 days'
);

alter table private.reported_addresses enable row level security;

-- A verified address does not expire while its report is open.
create view private.usable_reported_addresses as
  select address.*, reporter_id from private.reported_addresses address join public.reports on id = report_id
  where expires_at > now() or (is_verified and outcome is null);

-- Dates the decision. Once the report is decided and the account is deleted, in either order, the
-- copied words and names are erased.
create function private.settle_report() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  new.decided_at := coalesce(new.decided_at, now());
  if new.person_id is null then
    new.subject_id := new.id;
    new.excerpt := '';
    new.person_username := null;
    new.video_id := null;
    new.video_title := null;
  end if;
  return new;
end $$;

-- Run daily.
create function private.sweep_reports() returns void
language sql set search_path = '' as $$
  delete from public.reports where decided_at < now() - interval '90 days';
  delete from private.reported_addresses where report_id not in (select report_id from private.usable_reported_addresses);
$$;

-- A reporter can block the address of an account that was deleted before they blocked it. Safe to repeat.
-- If an account has the address again, this gives its username instead, since blocking an account asks first.
-- Definer, to reach the private tables.
create function public.block_reported_address(report uuid) returns text
language plpgsql security definer set search_path = '' as $$
declare
  address private.usable_reported_addresses;
  holder text;
begin
  select * into address from private.usable_reported_addresses where report_id = report and reporter_id = auth.uid();
  if not found then
    perform private.refuse(404, 'That report holds no address to block');
  end if;

  select username into holder from public.accounts join public.profiles on id = profile_id
  where private.hash(lower(email)) = address.email_hash and id <> auth.uid();
  if not found then
    insert into private.blocked_addresses as kept (blocker_id, email_hash, holder_id, blocked_at, expires_at)
    values (
      auth.uid(), address.email_hash, gen_random_uuid(), now(),
      case when address.is_verified then 'infinity' else address.expires_at end
    )
    on conflict (blocker_id, email_hash) do update set expires_at = greatest(kept.expires_at, excluded.expires_at);
  end if;
  return holder;
end $$;

grant execute on function public.block_reported_address to authenticated;
