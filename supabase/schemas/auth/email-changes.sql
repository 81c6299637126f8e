-- Changing an account's email address.

-- The addresses that someone has asked to move to. Firebase cannot revoke a confirmation link, so
-- the site remembers which ones it must refuse.
create table private.email_changes (
  profile_id uuid not null references public.accounts on delete cascade,
  email_hash bytea not null,
  is_called_off boolean not null default false,
  asked_at timestamptz not null default now(),
  primary key (profile_id, email_hash)
);

create index email_changes_by_address on private.email_changes (email_hash);

alter table private.email_changes enable row level security;

insert into private.exports (source, left_out_because)
values ('private.email_changes', 'It holds only hashes.');

-- Only the newest request counts, since an earlier link may have gone to a mistyped address.
create function public.begin_email_change(person uuid, new_email text, other_spellings text[] default '{}') returns void
language plpgsql security definer set search_path = '' as $$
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
end $$;

grant execute on function public.begin_email_change to service_role;

-- False for a change that the site never heard of, such as one that an app asked Firebase for.
create function public.is_email_change_called_off(new_email text) returns boolean
language sql stable security definer set search_path = '' as $$
  select coalesce(bool_and(is_called_off), false) from private.email_changes
  where email_hash = private.hash(lower(new_email));
$$;

grant execute on function public.is_email_change_called_off to service_role;

-- Signing out everywhere, or a suspension, cancels the changes that were asked for.
create function private.call_off_email_changes() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  update private.email_changes set is_called_off = true where profile_id = new.profile_id;
  return null;
end $$;

-- Mails a notice of the change to the old address. One that was never verified may be a stranger's,
-- so its notice names neither the account nor the new address.
create function private.tell_old_address() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  delete from private.email_changes where profile_id = new.profile_id and email_hash = private.hash(lower(new.email));
  perform private.enqueue('mail_email_change', jsonb_build_object(
    'oldEmail', old.email, 'newEmail', case when old.email_verified then new.email end
  ), max_attempts => 10);
  return null;
end $$;
