-- No moderator decides their own case: a report about them, or one that they made.

-- Whether the report is open, and is neither this moderator's own complaint nor about them.
create function private.is_to_decide(report public.reports, moderator uuid) returns boolean
language sql stable set search_path = '' as $$
  select report.outcome is null
    and report.person_id is distinct from moderator and not private.is_own_complaint(report, moderator);
$$;

-- Whether the moderator made the report. One about a comment or a line under their own video does
-- not count, since they could delete that as its creator.
create function private.is_own_complaint(report public.reports, moderator uuid) returns boolean
language sql stable set search_path = '' as $$
  select report.reporter_id is not distinct from moderator and not (
    report.kind in ('comment', 'line')
    and exists (select from public.videos where id = report.video_id and creator_id = moderator)
  );
$$;

-- For a takedown without a report: whether the caller must leave it to another moderator. The only
-- messages that they can see are in their own conversations. Nor may they overrule the dismissal of
-- their own report.
create function private.is_own_case(kind public.report_kind, subject uuid, author uuid) returns boolean
language sql stable set search_path = '' as $$
  select author = auth.uid() or kind = 'message' or exists (
    select from public.reports
    where reporter_id = auth.uid() and subject_id = subject and outcome is distinct from 'taken down'
      and private.is_own_complaint(reports, auth.uid())
  );
$$;

create function private.refuse_own_case(person uuid) returns void
language sql set search_path = '' as $$
  select private.refuse(403, 'That is your own case, so another moderator must decide it.') where person = auth.uid();
$$;
