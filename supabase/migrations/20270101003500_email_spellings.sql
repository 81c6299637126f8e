-- ann@bücher.example and ann@xn--bcher-kva.example are one address, though Firebase takes them for two.
-- An account keeps the spelling that Firebase has. Postgres knows no punycode, so the server passes
-- an address's `other_spellings` with it.

create index accounts_by_email on public.accounts (email);

-- Those of the spellings that an account has.
create function public.list_stored_spellings(spellings text[]) returns text[]
language sql stable set search_path = '' as $$
  select array(select distinct email from public.accounts where email = any (spellings));
$$;

-- Bars, blocks and reports know an address only by the hash of one spelling. This moves them to the
-- spelling that has just arrived, which is the one that they are about to be compared with.
create function private.respell_address(email text, other_spellings text[]) returns void
language plpgsql set search_path = '' as $$
declare
  arrived constant bytea := private.hash(lower(email));
  others constant bytea[] := array_remove(array(select private.hash(lower(other)) from unnest(other_spellings) other), arrived);
begin
  if others = '{}' then
    return;
  end if;
  -- Two spellings of one address take turns.
  perform pg_advisory_xact_lock(hashtextextended('address ' || spelling, 0))
  from unnest(other_spellings || email) spelling order by spelling;

  update private.deleted_accounts set barred_email_hash = arrived where barred_email_hash = any (others);
  update private.reported_addresses set email_hash = arrived where email_hash = any (others);

  with moved as (delete from private.blocked_addresses where email_hash = any (others) returning *)
  insert into private.blocked_addresses as kept (blocker_id, email_hash, holder_id, blocked_at, expires_at)
  select distinct on (blocker_id) blocker_id, arrived, holder_id, blocked_at, expires_at
  from moved order by blocker_id, expires_at desc
  on conflict (blocker_id, email_hash) do update set expires_at = greatest(kept.expires_at, excluded.expires_at);
end $$;

drop function public.admit;

-- `ensure_account`, for those who have a profile or may have one. Every way into the site ends here.
create function public.admit(
  uid text, full_name text, username_stem text, email_verified boolean, sign_up text,
  email text default null, invitation text default null, other_spellings text[] default '{}'
) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  spent uuid;
begin
  perform private.lock_identity(uid);
  perform private.respell_address(email, other_spellings);
  if public.get_account(uid) is null then
    if public.is_deleted_account(uid) then
      perform private.refuse(410, 'This account was deleted.');
    elsif exists (select from private.deleted_accounts where barred_email_hash = private.hash(lower(email))) then
      perform private.refuse(403, 'This email address belonged to a suspended account.');
    elsif public.list_stored_spellings(other_spellings) <> '{}' then
      perform private.refuse(409, 'That email already has an account. Log in with its password, or reset it.');
    end if;
    spent := public.check_sign_up(sign_up, invitation);
    delete from public.invitations where id = spent;
  end if;
  return public.ensure_account(uid, full_name, username_stem, email_verified, email);
end $$;

drop function public.begin_email_change;

-- Only the newest request counts, since an earlier link may have gone to a mistyped address.
-- Definer, as is the next, to reach the private tables.
create function public.begin_email_change(person uuid, new_email text, other_spellings text[] default '{}') returns void
language plpgsql security definer set search_path = '' as $$
declare
  wanted constant bytea := private.hash(lower(new_email));
begin
  -- Either would get round the bar on a suspended account's address.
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
end $$;

create function public.record_verified_email(person uuid, address text, other_spellings text[]) returns void
language sql security definer set search_path = '' as $$
  select private.respell_address(address, other_spellings);
  update public.accounts set email = address, email_verified = true where profile_id = person;
$$;

grant execute on function
  public.list_stored_spellings, public.admit, public.begin_email_change, public.record_verified_email to service_role;
