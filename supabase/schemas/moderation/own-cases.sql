-- No moderator decides their own case.

create function private.refuse_own_case(person uuid) returns void
language sql set search_path = '' as $$
  select private.refuse(403, 'That is your own case, so another moderator must decide it.') where person = auth.uid();
$$;

-- Whether the moderator made it. One about a comment or a line under their own video does not count,
-- since they could delete that as its creator.
create function private.is_own_complaint(report public.reports, moderator uuid) returns boolean
language sql stable set search_path = '' as $$
  select report.reporter_id is not distinct from moderator and not (
    report.kind in ('comment', 'line')
    and exists (select from public.videos where id = report.video_id and creator_id = moderator)
  );
$$;

-- Whether the report is open, and is neither this moderator's own complaint nor about them.
create function private.is_to_decide(report public.reports, moderator uuid) returns boolean
language sql stable set search_path = '' as $$
  select report.outcome is null
    and report.person_id is distinct from moderator and not private.is_own_complaint(report, moderator);
$$;

-- Whether the caller must leave to another moderator something that they have found. The only messages
-- that they can find are in their own conversations. Nor may they overrule the dismissal of their complaint.
create function private.is_own_case(kind public.report_kind, subject uuid, author uuid) returns boolean
language sql stable set search_path = '' as $$
  select author = auth.uid() or kind = 'message' or exists (
    select from public.reports
    where reporter_id = auth.uid() and subject_id = subject and outcome is distinct from 'taken down'
      and private.is_own_complaint(reports, auth.uid())
  );
$$;

-- It holds only in a moderator's own requests, so not for what the server counts, mails or sells.
create function private.must_judge(video public.videos, viewer_id uuid) returns boolean
language plpgsql stable set search_path = '' as $$
begin
  if (viewer_id = auth.uid()) is not true or not private.is_moderator() then
    return false;
  end if;

  return video.taken_down_because is not null
    or (video.is_submitted and private.needs_approval(video.creator_id))
    or exists (
      select from public.reports
      where video_id = video.id and private.is_to_decide(reports, viewer_id)
        -- A report of a comment or a chat line does not open a Private video.
        and (kind = 'video' or private.is_visible_to(video, viewer_id))
    );
end $$;

create function private.keep_moderator_out() returns trigger
language plpgsql security definer set search_path = '' as $$
declare
  video uuid;
begin
  if not private.is_moderator() then
    return new;
  elsif tg_table_name = 'comment_likes' then
    video := (select video_id from public.comments where id = new.comment_id);
  else
    video := new.video_id;
  end if;

  perform from public.videos
  where id = video and private.must_judge(videos, auth.uid()) and not private.is_in_audience(videos, auth.uid());
  if not found then
    return new;
  -- The player adds to History unasked, so that is dropped without an error.
  elsif to_jsonb(new) ->> 'kind' is distinct from 'watched' then
    perform private.refuse(403, 'You are watching this as a moderator, so you cannot take part.');
  end if;
  return null;
end $$;
