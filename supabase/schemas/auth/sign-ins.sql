-- A Supabase token that is given to a client names its sign-in, and stops working when that ends.
-- The server's own tokens name none: they never leave it, and it checks each request itself.

-- The sign-ins whose tokens may still be in use.
create table private.sign_ins (
  id uuid primary key default gen_random_uuid(),
  profile_id uuid not null references public.profiles on delete cascade,
  -- Set for a browser. Not a foreign key, since this row has to outlive the session.
  session_hash text,
  -- Set for an app: the `auth_time` of its bearer token.
  signed_in_at timestamptz,
  tokens_expire_at timestamptz not null,
  check (num_nonnulls(session_hash, signed_in_at) = 1),
  unique nulls not distinct (profile_id, session_hash, signed_in_at)
);

alter table private.sign_ins enable row level security;

insert into private.exports (source, left_out_because)
values ('private.sign_ins', 'It holds credentials.');

-- A sign-in ends when its session or its account is deleted, or when `valid_after` passes it.
create view private.ended_sign_ins as
select sign_in.id, sign_in.profile_id, tokens_expire_at
from private.sign_ins sign_in
left join public.accounts on accounts.profile_id = sign_in.profile_id
left join public.sessions on token_hash = session_hash
where (coalesce(sign_in.signed_in_at, sessions.signed_in_at) >= valid_after) is not true;

-- Gives the id to put in a new token's `sign_in` claim.
create function public.record_sign_in(
  person uuid, expires_at timestamptz, session_hash text default null, signed_in_at timestamptz default null
) returns uuid
language sql security definer set search_path = '' as $$
  delete from private.sign_ins where profile_id = person and tokens_expire_at < now();

  -- The margin allows for the clocks of the site and of Realtime.
  insert into private.sign_ins as known (profile_id, session_hash, signed_in_at, tokens_expire_at)
  values (person, record_sign_in.session_hash, record_sign_in.signed_in_at, expires_at + interval '15 seconds')
  on conflict (profile_id, session_hash, signed_in_at)
    do update set tokens_expire_at = greatest(known.tokens_expire_at, excluded.tokens_expire_at)
  returning id;
$$;

grant execute on function public.record_sign_in to service_role;

alter role authenticator set pgrst.db_pre_request = 'private.check_request';

-- PostgREST runs this before every request, so it also covers definer functions, which no policy does.
create function private.check_request() returns void
language plpgsql stable set search_path = '' as $$
begin
  if private.is_signed_out() then
    perform private.refuse(401, 'You have been signed out. Sign in again.');
  end if;
end $$;

grant execute on function private.check_request to anon, authenticated, service_role;

-- Storage and Realtime do not go through PostgREST.
create policy "An ended sign-in reaches no file" on storage.objects as restrictive
  for all to authenticated using (not (select private.is_signed_out()));

create policy "An ended sign-in joins no topic" on realtime.messages as restrictive
  for all to authenticated using (not (select private.is_signed_out()));

-- Whether the sign-in named in the caller's token has ended. Definer, to read `sign_ins`.
create function private.is_signed_out() returns boolean
language plpgsql stable security definer set search_path = '' as $$
declare
  sign_in constant uuid := auth.jwt() ->> 'sign_in';
begin
  if sign_in is null then
    return false;
  end if;
  return not exists (select from private.sign_ins where id = sign_in)
    or exists (select from private.ended_sign_ins where id = sign_in);
end $$;

grant execute on function private.is_signed_out to anon, authenticated, service_role;
