-- An open report outlasts the account that it is about. A decided one is kept for 90 days.
alter table public.reports
  -- Null once they have deleted their account.
  alter column person_id drop not null,
  drop constraint reports_person_id_fkey,
  add foreign key (person_id) references public.profiles on delete set null,
  -- Copies, as the excerpt is: their username, and the title of the video or stream where they wrote.
  add column person_username text,
  add column video_title text,
  add column decided_at timestamptz(3);

update public.reports set
  person_username = (select username from public.profiles where id = person_id),
  video_title = (select title from public.videos where id = video_id and kind = 'comment' and visibility <> 'Private'),
  decided_at = case when outcome is not null then now() end;

drop index public.reports_by_reporter;
create index reports_by_reporter on public.reports (reporter_id, created_at desc, id desc);
create index reports_decided on public.reports (decided_at) where decided_at is not null;

drop policy "Reporters read their own, and moderators those about others" on public.reports;
create policy "Reporters read their own, and moderators those about others" on public.reports
  for select to authenticated using (
    reporter_id = (select auth.uid()) or (person_id is distinct from (select auth.uid()) and (select private.is_moderator()))
  );

-- The address of a reported account that was deleted, for the reporter to block and the decision to bar.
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

create function private.copy_report_context() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  new.person_username := (select username from public.profiles where id = new.person_id);
  new.video_title := (select title from public.videos where id = new.video_id and new.kind <> 'video');
  return new;
end $$;

create trigger copy_report_context before insert on public.reports
  for each row execute function private.copy_report_context();

-- Dates the decision. Once it is made and the account is deleted, in either order, the copy goes.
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

create trigger settle_report before update of outcome, person_id on public.reports
  for each row when (new.outcome is not null) execute function private.settle_report();

-- Run daily.
create function private.sweep_reports() returns void
language sql set search_path = '' as $$
  delete from public.reports where decided_at < now() - interval '90 days';
  delete from private.reported_addresses where report_id not in (select report_id from private.usable_reported_addresses);
$$;

-- Called by the server, once the person has signed in again. Safe to repeat.
-- Definer, to reach the private tables.
create or replace function public.close_account(uid text, sealed_refresh_token text) returns void
language plpgsql security definer set search_path = '' as $$
declare
  person uuid := (select id from public.profiles where firebase_uid = uid);
  address bytea;
  is_verified boolean;
  was_suspended boolean;
begin
  perform private.lock_identity(uid);
  delete from public.accounts where profile_id = person
  returning private.hash(lower(email)), email_verified, suspended_because is not null
  into address, is_verified, was_suspended;
  if not found then
    return;
  end if;
  delete from public.sessions where profile_id = person;

  -- An address that was never verified may be someone else's.
  insert into private.deleted_accounts (uid_hash, firebase_uid, sealed_refresh_token, barred_email_hash)
  values (private.hash(uid), uid, sealed_refresh_token, case when was_suspended and is_verified then address end)
  on conflict (uid_hash) do update
    set firebase_uid = excluded.firebase_uid, sealed_refresh_token = excluded.sealed_refresh_token;

  with given_up as (delete from public.usernames where profile_id = person returning username)
  insert into private.retired_usernames select private.hash(username) from given_up;

  with kept as (update public.reports set person_id = null where person_id = person returning id)
  insert into private.reported_addresses
  select id, private.hash(uid), address, is_verified from kept where address is not null;

  update public.profiles set full_name = 'Deleted account', description = '', avatar_path = null where id = person;
  delete from private.people_index where profile_id = person;
  perform private.withdraw_some(person);

  perform private.enqueue('erase_account', jsonb_build_object('profileId', person));
  perform private.enqueue('delete_identity', jsonb_build_object('uidHash', encode(private.hash(uid), 'hex')));
end $$;
