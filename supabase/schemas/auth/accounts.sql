-- What only its owner may know about a person. Firebase holds the truth; this is a copy.
create table public.accounts (
  profile_id uuid primary key references public.profiles on delete cascade,
  email text,
  email_verified boolean not null default false,
  -- A session or token from a sign-in before this moment is refused.
  valid_after timestamptz not null default 'epoch',
  is_moderator boolean not null default false,
  -- Why a moderator suspended them, in words that they are shown. Null in good standing.
  suspended_because text,
  -- Who may publish, and how much they may store. To publish is to widen a video's audience or schedule it.
  is_approved boolean not null default false,
  -- Null for the site's usual quota.
  quota_bytes bigint check (quota_bytes >= 0),
  -- A moderator can say no, and a creator is told where they stand: that they are waiting, or what was decided.
  is_declined boolean not null default false,
  suspended_since timestamptz,
  check (not (is_approved and is_declined))
);

create index accounts_suspended on public.accounts (profile_id) where suspended_because is not null;
create index accounts_moderators on public.accounts (profile_id) where is_moderator;
create index accounts_by_email on public.accounts (email);

alter table public.accounts enable row level security;
grant select (profile_id, email, email_verified) on public.accounts to authenticated;
grant select, update on public.accounts to service_role;

create policy "People read their own account" on public.accounts
  for select to authenticated using (profile_id = (select auth.uid()));

create trigger cancel_calls after update of suspended_because or delete on public.accounts
  for each row execute function private.cancel_calls();

create trigger cut_off_ended_listeners after update of valid_after or delete on public.accounts
  for each row execute function private.cut_off_ended_listeners();

create trigger call_off_email_changes after update of valid_after, suspended_because on public.accounts
  for each row when (new.valid_after <> old.valid_after or new.suspended_because is not null)
  execute function private.call_off_email_changes();

-- With neither address verified, anyone could have the site write to one stranger after another.
create trigger tell_old_address after update of email on public.accounts
  for each row when (lower(new.email) <> lower(old.email) and (old.email_verified or new.email_verified))
  execute function private.tell_old_address();

create trigger follow_address after insert or delete on public.accounts
  for each row execute function private.follow_address();

create trigger follow_changed_address after update of email on public.accounts
  for each row when (lower(new.email) is distinct from lower(old.email)) execute function private.follow_address();

create trigger notify_of_quota after update of quota_bytes on public.accounts
  for each row when (new.quota_bytes is distinct from old.quota_bytes) execute function private.notify_of_quota();

create trigger leave_claims after delete on public.accounts for each row execute function private.leave_claims();

create trigger date_suspension before update of suspended_because on public.accounts
  for each row execute function private.date_suspension();

create trigger review_payments after update of suspended_because or delete on public.accounts
  for each row execute function private.enqueue_review('profile_id');

create trigger end_keys after update of valid_after on public.accounts
  for each row execute function private.end_keys();

insert into private.exports (source, own_rows)
values ('public.accounts', 'profile_id = $1');

-- A token outlives its account, and must not make the profile again.
create table private.deleted_accounts (
  uid_hash bytea primary key,
  -- What a job needs to delete the Firebase account. Null once it has.
  firebase_uid text,
  sealed_refresh_token text,
  -- Only of someone who was suspended, so that leaving is no way back in.
  barred_email_hash bytea
);

create index deleted_accounts_barred on private.deleted_accounts (barred_email_hash) where barred_email_hash is not null;

alter table private.deleted_accounts enable row level security;

create function public.get_account(uid text) returns jsonb
language sql stable set search_path = '' as $$
  select private.profile_json(profiles) || jsonb_build_object(
    'email', email, 'emailVerified', email_verified, 'validAfter', valid_after,
    'isModerator', is_moderator, 'suspendedBecause', suspended_because
  )
  from public.profiles join public.accounts on profile_id = id
  where firebase_uid = uid;
$$;

grant execute on function public.get_account to service_role;

-- Definer, to reach the private table.
create function public.is_deleted_account(uid text) returns boolean
language sql stable security definer set search_path = '' as $$
  select exists (select from private.deleted_accounts where uid_hash = private.hash(uid));
$$;

grant execute on function public.is_deleted_account to service_role;

-- Signing in and deleting the account take turns.
create function private.lock_identity(uid text) returns void
language sql set search_path = '' as $$
  select pg_advisory_xact_lock(hashtextextended('identity ' || uid, 0));
$$;

-- Makes the profile if it is missing, and brings the email address up to date.
-- Definer, because no role may insert a profile or an account any other way.
create function public.ensure_account(
  uid text, full_name text, username_stem text, email_verified boolean, email text default null
) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  owner_id uuid;
  candidate text := username_stem;
begin
  loop
    select id into owner_id from public.profiles where firebase_uid = uid;
    exit when found;
    if length(candidate) >= 3 and private.is_free_username(candidate) then
      insert into public.profiles (firebase_uid, username, full_name)
      values (uid, candidate, ensure_account.full_name)
      on conflict do nothing;
    end if;
    candidate := username_stem || (1000 + floor(random() * 999000))::int;
  end loop;

  insert into public.accounts as account (profile_id, email, email_verified)
  values (owner_id, ensure_account.email, ensure_account.email_verified)
  on conflict (profile_id) do update set
    email = excluded.email,
    -- A token issued before the address was verified must not undo the verification.
    email_verified = excluded.email_verified
      or (account.email_verified and account.email is not distinct from excluded.email);

  return public.get_account(uid);
end $$;

grant execute on function public.ensure_account to service_role;

-- Anyone can sign up with an address that is not theirs. When its owner signs in with Google, Firebase
-- gives them that account and removes its password. This ends the earlier sign-ins to match.
-- False if the address was verified already, so that a second call changes nothing. Definer, to notify.
create function public.claim_account(person uuid, claimed_at timestamptz, lost_password boolean) returns boolean
language plpgsql security definer set search_path = '' as $$
begin
  update public.accounts set email_verified = true, valid_after = greatest(valid_after, claimed_at)
  where profile_id = person and not email_verified;
  if not found then
    return false;
  end if;

  delete from public.sessions where profile_id = person and signed_in_at < claimed_at;
  if lost_password then
    perform private.notify(person, 'passwordRemoved');
  end if;
  return true;
end $$;

grant execute on function public.claim_account to service_role;
