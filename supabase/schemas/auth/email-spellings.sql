-- ann@bücher.example and ann@xn--bcher-kva.example are one address, though Firebase takes them for
-- two. An account keeps the spelling that Firebase has. Postgres knows no punycode, so the server
-- passes an address's `other_spellings` with it.

-- Which of these spellings some account has.
create function public.list_stored_spellings(spellings text[]) returns text[]
language sql stable set search_path = '' as $$
  select array(select distinct email from public.accounts where email = any (spellings));
$$;

grant execute on function public.list_stored_spellings to service_role;

create function public.record_verified_email(person uuid, address text, other_spellings text[]) returns void
language sql security definer set search_path = '' as $$
  select private.respell_address(address, other_spellings);
  update public.accounts set email = address, email_verified = true where profile_id = person;
$$;

grant execute on function public.record_verified_email to service_role;

-- Bars, blocks and reports know an address only by the hash of one spelling. This rewrites those
-- hashes to the spelling that has just arrived, which they are about to be compared with.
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
