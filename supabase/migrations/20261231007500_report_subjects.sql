-- What a report copies: all that the caller can read of its subject, and nothing else.

-- No row for what the caller cannot see. A locked video can be reported for its title or its thumbnail.
create or replace function private.report_subject(kind public.report_kind, subject uuid)
returns table (person_id uuid, video_id uuid, excerpt text)
language sql stable set search_path = '' as $$
  select creator_id, id, concat_ws(e'\n', title, nullif(description, ''), private.paid_description_of(videos)) from public.videos
  where kind = 'video' and id = subject and private.can_find(videos)
  union all
  select author_id, video_id, body from public.comments
  where kind = 'comment' and id = subject and private.can_watch(video_id)
    and (author_id = auth.uid() or not written_for && private.closed_to_me(video_id))
  union all
  select author_id, video_id, body from public.stream_lines line join public.videos on videos.id = video_id
  where kind = 'line' and line.id = subject and private.can_watch(video_id) and (
    author_id = auth.uid()
    or not exists (select from private.periods_closed_to(auth.uid(), videos) where line.created_at between began_at and ended_at)
  )
  union all
  select sender_id, null, body from public.messages join public.chat_members using (chat_id)
  where kind = 'message' and id = subject and profile_id = auth.uid() and sender_id is not null
  union all
  select id, null, concat_ws(e'\n', full_name, nullif(description, '')) from public.profiles
  where kind = 'person' and id = subject;
$$;

-- What the report form shows. Definer, to reach what is Unlisted by its id.
create or replace function public.get_report_subject(kind public.report_kind, subject uuid) returns jsonb
language sql stable security definer set search_path = '' as $$
  select jsonb_build_object(
    'person', private.profile_json(profiles),
    'excerpt', excerpt,
    'isBlocked', private.is_blocking(person_id),
    'isReported', exists (select from public.reports where subject_id = subject and reporter_id = auth.uid() and outcome is null),
    'isOwnCase', private.is_own_case(kind, subject, person_id)
  )
  from private.report_subject(kind, subject) join public.profiles on id = person_id;
$$;
