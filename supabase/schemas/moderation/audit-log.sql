-- Every act of a moderator or of the operator. No API role can change or remove a row.

create table public.audit_log (
  id uuid primary key default gen_random_uuid(),
  -- This and `person` are usernames, so that a row still reads well once its people are gone. Null
  -- for the operator.
  moderator text,
  action text not null,
  person text,
  detail text not null default '',
  created_at timestamptz(3) not null default clock_timestamp(),
  -- Whom a verdict is about, since a moderator must not learn of reports about them. It is an id,
  -- since a username can change.
  hidden_from uuid references public.profiles on delete set null
);

create index audit_log_newest on public.audit_log (created_at desc, id desc);
create index audit_log_by_hidden_from on public.audit_log (hidden_from);

alter table public.audit_log enable row level security;
grant select on public.audit_log to authenticated;

create policy "Moderators read the audit log" on public.audit_log
  for select to authenticated
  using ((select private.is_moderator()) and hidden_from is distinct from (select auth.uid()));

insert into private.exports (source, left_out_because)
values ('public.audit_log', 'It is the moderators'' record, and would tell people of reports about them.');

-- Records an act of the caller's.
create function private.audit(action text, person uuid default null, detail text default '') returns void
language sql set search_path = '' as $$
  insert into public.audit_log (moderator, action, person, detail, hidden_from) values (
    (select username from public.profiles where id = auth.uid()), action,
    (select username from public.profiles where id = person), detail,
    case when private.is_verdict(action) then person end
  );
$$;

create function private.is_verdict(action text) returns boolean
language sql immutable set search_path = '' as $$
  select action in ('dismiss report', 'uphold report') or action like 'take down %';
$$;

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
