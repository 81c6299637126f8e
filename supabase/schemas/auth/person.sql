-- What other features ask about a person who may have been suspended, or have deleted their account.

-- The account exists, and is not suspended.
create function private.is_in_good_standing(person uuid) returns boolean
language sql stable set search_path = '' as $$
  select exists (select from public.accounts where profile_id = person and suspended_because is null);
$$;

-- Their profile, or null once the account is deleted.
create function private.person_json(person uuid) returns jsonb
language sql stable set search_path = '' as $$
  select private.profile_json(profiles) from public.profiles join public.accounts on profile_id = id where id = person;
$$;
