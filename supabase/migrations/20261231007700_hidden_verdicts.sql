-- A moderator is not to learn of reports about them, so the audit log keeps those verdicts from them.

-- An id, since a username can change or be removed.
alter table public.audit_log add column hidden_from uuid references public.profiles on delete set null;

create index audit_log_by_hidden_from on public.audit_log (hidden_from);

insert into private.exports (source, left_out_because)
values ('public.audit_log', 'It is the moderators'' record, and would tell people of reports about them.');

create function private.is_verdict(action text) returns boolean
language sql immutable set search_path = '' as $$
  select action in ('dismiss report', 'uphold report') or action like 'take down %';
$$;

update public.audit_log set hidden_from = profile_id from public.usernames where username = person and private.is_verdict(action);

create or replace function private.audit(action text, person uuid default null, detail text default '') returns void
language sql set search_path = '' as $$
  insert into public.audit_log (moderator, action, person, detail, hidden_from) values (
    (select username from public.profiles where id = auth.uid()), action,
    (select username from public.profiles where id = person), detail,
    case when private.is_verdict(action) then person end
  );
$$;

alter policy "Moderators read the audit log" on public.audit_log
  using ((select private.is_moderator()) and hidden_from is distinct from (select auth.uid()));

create or replace function public.list_audit_log(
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
