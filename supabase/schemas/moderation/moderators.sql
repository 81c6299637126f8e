-- A moderator is not to learn of reports about them, so the audit log keeps those verdicts from them.

-- Every act of a moderator or of the operator. Nobody can change or remove a row.
create table public.audit_log (
  id uuid primary key default gen_random_uuid(),
  -- Usernames, so that a row still reads well once its people are gone. No moderator is the operator.
  moderator text,
  action text not null,
  person text,
  detail text not null default '',
  created_at timestamptz(3) not null default clock_timestamp(),
  -- An id, since a username can change or be removed.
  hidden_from uuid references public.profiles on delete set null
);

create index audit_log_newest on public.audit_log (created_at desc, id desc);
create index audit_log_by_hidden_from on public.audit_log (hidden_from);

alter table public.audit_log enable row level security;
grant select on public.audit_log to authenticated;

create policy "Moderators read the audit log" on public.audit_log
  for select to authenticated using ((select private.is_moderator()) and hidden_from is distinct from (select auth.uid()));

insert into private.exports (source, left_out_because)
values ('public.audit_log', 'It is the moderators'' record, and would tell people of reports about them.');

-- Definer, since the columns are granted to nobody.
create function private.is_moderator() returns boolean
language sql stable security definer set search_path = '' as $$
  select exists (select from public.accounts where profile_id = auth.uid() and is_moderator and suspended_because is null);
$$;

grant execute on function private.is_moderator to authenticated;

-- The first line of every function that is for moderators.
create function private.require_moderator() returns void
language sql stable set search_path = '' as $$
  select private.refuse(403, 'Only a moderator can do that') where not private.is_moderator();
$$;

create function private.audit(action text, person uuid default null, detail text default '') returns void
language sql set search_path = '' as $$
  insert into public.audit_log (moderator, action, person, detail, hidden_from) values (
    (select username from public.profiles where id = auth.uid()), action,
    (select username from public.profiles where id = person), detail,
    case when private.is_verdict(action) then person end
  );
$$;

-- For `marquee admin`. Gives their username.
create function private.set_moderator(address text, is_on boolean) returns text
language plpgsql set search_path = '' as $$
declare
  people uuid[] := array(select profile_id from public.accounts where lower(email) = lower(address));
begin
  if cardinality(people) = 0 then
    perform private.refuse(404, 'Nobody has signed up with that address.');
  elsif cardinality(people) > 1 then
    perform private.refuse(409, 'Several accounts have that address. Have each sign in, which brings it up to date.');
  -- Anyone can sign up with an address that is not theirs.
  elsif is_on and (select needs_verified_email and not email_verified from private.limits, public.accounts where profile_id = people[1]) then
    perform private.refuse(409, 'That address is not verified yet. Open the link that was sent to it.');
  end if;

  update public.accounts set is_moderator = is_on where profile_id = people[1] and is_moderator <> is_on;
  if found then
    perform private.audit(case when is_on then 'grant' else 'revoke' end, people[1]);
  end if;
  return (select username from public.profiles where id = people[1]);
end $$;

create function public.list_audit_log(
  page_size int,
  before_time timestamptz default 'infinity',
  before_id uuid default 'ffffffff-ffff-ffff-ffff-ffffffffffff'
) returns jsonb
language sql stable security definer set search_path = '' as $$
  select private.require_moderator();

  select to_jsonb(array(
    select jsonb_build_object(
      'id', id, 'moderator', moderator, 'action', action, 'person', person, 'detail', detail, 'createdAt', created_at
    )
    from public.audit_log where (created_at, id) < (before_time, before_id) and hidden_from is distinct from auth.uid()
    order by created_at desc, id desc
    limit least(page_size, 101)
  ));
$$;

grant execute on function public.list_audit_log to authenticated;

create function private.is_verdict(action text) returns boolean
language sql immutable set search_path = '' as $$
  select action in ('dismiss report', 'uphold report') or action like 'take down %';
$$;
