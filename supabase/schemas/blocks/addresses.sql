-- A block follows the email address. When a blocked account gives one up, by changing it or by
-- being deleted, its hash is kept here, and whichever account has it next is blocked too.

create table private.blocked_addresses (
  blocker_id uuid not null references public.profiles on delete cascade,
  email_hash bytea not null,
  -- The blocked account that last had the address. Once that is deleted, a random id by which the
  -- blocker can lift the block.
  holder_id uuid not null,
  blocked_at timestamptz(3) not null,
  -- An address that was never verified may be someone else's, so it is kept for only 30 days.
  expires_at timestamptz not null,
  primary key (blocker_id, email_hash)
);

create index blocked_addresses_by_address on private.blocked_addresses (email_hash);
create index blocked_addresses_by_holder on private.blocked_addresses (holder_id);

alter table private.blocked_addresses enable row level security;

insert into private.exports (source, left_out_because)
values ('private.blocked_addresses', 'It holds only hashes of other people''s addresses.');

-- Keeps the address that an account gives up, and applies the blocks on the one that it takes.
create function private.follow_address() returns trigger
language plpgsql security definer set search_path = '' as $$
declare
  nobody constant uuid := gen_random_uuid();
begin
  if tg_op <> 'INSERT' then
    perform private.keep_blocked_address(old);
  end if;
  if tg_op = 'DELETE' then
    update private.blocked_addresses set holder_id = nobody where holder_id = old.profile_id;
  else
    perform private.inherit_blocks(new);
  end if;
  return null;
end $$;

create function private.keep_blocked_address(account public.accounts) returns void
language sql set search_path = '' as $$
  insert into private.blocked_addresses as kept (blocker_id, email_hash, holder_id, blocked_at, expires_at)
  select blocker_id, private.hash(lower(account.email)), blocked_id, blocks.created_at,
    case when account.email_verified then 'infinity' else now() + interval '30 days' end
  from public.blocks join public.profiles blocker on blocker.id = blocker_id
  where blocked_id = account.profile_id and account.email is not null
  on conflict (blocker_id, email_hash) do update
    set holder_id = excluded.holder_id, expires_at = greatest(kept.expires_at, excluded.expires_at);
$$;

create function private.inherit_blocks(account public.accounts) returns void
language sql set search_path = '' as $$
  with inherited as (
    update private.blocked_addresses set holder_id = account.profile_id
    where email_hash = private.hash(lower(account.email)) and expires_at > now() and blocker_id <> account.profile_id
    returning blocker_id, blocked_at
  )
  insert into public.blocks (blocker_id, blocked_id, created_at)
  select blocker_id, account.profile_id, blocked_at from inherited
  on conflict do nothing;
$$;

-- Unblocking someone also unblocks the addresses that they had. Erasing an account deletes its
-- blocks too, but by then its addresses have another `holder_id`, and so stay blocked.
create function private.lift_address_blocks() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  delete from private.blocked_addresses where blocker_id = old.blocker_id and holder_id = old.blocked_id;
  return null;
end $$;
