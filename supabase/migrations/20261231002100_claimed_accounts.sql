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
