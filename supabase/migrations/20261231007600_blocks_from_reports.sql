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
