-- The functions below are definer functions, since nobody may write the table or read its hashes.

-- A link that admits one person to a site whose sign-up is not open. Using it deletes the row.
create table public.invitations (
  id uuid primary key default gen_random_uuid(),
  token_hash bytea not null unique,
  -- Null for the operator.
  made_by uuid references public.profiles on delete cascade,
  -- Whom it is meant for, as a reminder. Anyone who has the link can use it.
  note text not null check (length(note) <= 100),
  created_at timestamptz(3) not null default now(),
  expires_at timestamptz(3) not null default now() + interval '7 days'
);

alter table public.invitations enable row level security;
grant select (id, made_by, note, created_at, expires_at) on public.invitations to authenticated;

create policy "Moderators read the invitations that can still be used" on public.invitations
  for select to authenticated using ((select private.is_moderator()) and expires_at > now());

insert into private.exports (source, own_rows, hidden_columns)
values ('public.invitations', 'made_by = $1', '{token_hash}');

-- Gives the token, of which only a hash is kept. `marquee admin` calls it, as nobody.
create function private.invite(note text default '') returns text
language plpgsql set search_path = '' as $$
declare
  token text := replace(gen_random_uuid()::text, '-', '');
begin
  delete from public.invitations where expires_at <= now();
  insert into public.invitations (token_hash, made_by, note) values (private.hash(token), auth.uid(), note);
  perform private.audit('invite', detail => note);
  return token;
end $$;

create function public.create_invitation(note text) returns text
language plpgsql security definer set search_path = '' as $$
begin
  perform private.require_moderator();
  if note is null or length(note) > 100 then
    perform private.refuse(400, 'The note must be at most 100 characters');
  -- Their screen lists them all.
  elsif (select count(*) from public.invitations where expires_at > now()) >= 200 then
    perform private.refuse(409, '200 invitations are waiting, which is the limit. Revoke one to make room.');
  end if;
  return private.invite(note);
end $$;

grant execute on function public.create_invitation to authenticated;

create function public.revoke_invitation(invitation_id uuid) returns void
language plpgsql security definer set search_path = '' as $$
declare
  revoked public.invitations;
begin
  perform private.require_moderator();
  delete from public.invitations where id = invitation_id returning * into revoked;
  if not found then
    perform private.refuse(404, 'That invitation was already used or revoked');
  end if;
  perform private.audit('uninvite', detail => revoked.note);
end $$;

grant execute on function public.revoke_invitation to authenticated;

-- Refuses a newcomer whom the setting SIGN_UP keeps out. Gives the invitation that lets them in, if
-- they need one, and locks it: of two who bring the same one, the second then finds it gone.
create function public.check_sign_up(sign_up text, invitation text default null) returns uuid
language plpgsql security definer set search_path = '' as $$
declare
  held public.invitations;
begin
  if sign_up = 'open' then
    return null;
  end if;

  select * into held from public.invitations
  where token_hash = private.hash(invitation) and expires_at > now() and (made_by is null or exists (
    select from public.accounts where profile_id = made_by and is_moderator and suspended_because is null
  ))
  for update;

  if invitation is not null and not found then
    perform private.refuse(403, 'This invitation has expired, or was already used or revoked. Ask for a new one.');
  elsif sign_up = 'closed' and (not found or held.made_by is not null) then
    perform private.refuse(403, 'Sign-up is closed: this site is not taking new accounts.');
  elsif not found then
    perform private.refuse(403, 'Signing up here needs an invitation. If you were sent one, open its link.');
  end if;
  return held.id;
end $$;

grant execute on function public.check_sign_up to service_role;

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

grant execute on function public.admit to service_role;
