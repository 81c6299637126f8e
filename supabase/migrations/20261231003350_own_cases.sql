-- No moderator decides their own case.

create function private.refuse_own_case(person uuid) returns void
language sql set search_path = '' as $$
  select private.refuse(403, 'That is your own case, so another moderator must decide it.') where person = auth.uid();
$$;

-- Whether the report is open, and this moderator neither made it nor is its subject.
create function private.is_to_decide(report public.reports, moderator uuid) returns boolean
language sql immutable set search_path = '' as $$
  select report.outcome is null
    and report.person_id is distinct from moderator and report.reporter_id is distinct from moderator;
$$;

-- The account that a moderator is about to change.
create or replace function private.lock_account(person uuid) returns public.accounts
language plpgsql set search_path = '' as $$
declare
  account public.accounts;
begin
  perform private.require_moderator();
  perform private.refuse_own_case(person);
  select * into account from public.accounts where profile_id = person for update;
  if not found then
    perform private.refuse(404, 'User not found');
  end if;
  return account;
end $$;
