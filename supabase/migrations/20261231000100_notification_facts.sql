-- Some news must outlast its subject: a refund names a video that has been deleted. Such a
-- notification keeps its own copy of the facts, and is never grouped with another.

drop view private.due_for_mail, private.shown_notifications;

alter table public.notifications add column facts jsonb, drop column subject;

-- Events of one kind and subject, read at one time, are shown as one.
alter table public.notifications add column subject uuid generated always as (
  case
    when facts is not null then id
    when comment_id is not null or kind = 'reminder' then video_id
    when kind = 'newVideo' then actor_id
  end
) stored;

-- The table's policy again, for the page, the bell and email, which read past it. Most are of the
-- recipient's own videos or of listed ones, and the join spares those a call each.
create view private.shown_notifications as
  select notifications.* from public.notifications left join public.videos on videos.id = video_id
  where video_id is null or listed or creator_id = recipient_id or case
    when kind in ('newVideo', 'reminder', 'live') then is_stream and private.is_public(video_id)
    else private.can_watch(video_id, recipient_id)
  end;

-- Those who have left something unread and unmailed for ten minutes.
create view private.due_for_mail as
  select profile_id from public.chat_members where unmailed_since <= now() - interval '10 minutes'
  union
  select recipient_id from private.shown_notifications
  where read_at is null and not is_mailed and created_at <= now() - interval '10 minutes';

drop function private.notify;

-- A kind that is told only once has a unique index. Someone who has deleted their account is skipped.
create function private.notify(
  recipient_id uuid, kind public.notification_kind,
  video_id uuid default null, comment_id uuid default null, actor_id uuid default null,
  facts jsonb default null
) returns void
language plpgsql set search_path = '' as $$
begin
  insert into public.notifications (recipient_id, kind, video_id, comment_id, actor_id, facts)
  select recipient_id, kind, video_id, comment_id, actor_id, facts
  where recipient_id is distinct from actor_id
    and exists (select from public.accounts where profile_id = recipient_id)
    and not exists (select from public.notification_settings where profile_id = recipient_id and kind = any (muted))
  on conflict do nothing;

  if found then
    perform private.tell(recipient_id, 'receiveNotification');
  end if;
end $$;

-- A group is told by its newest event, how many there are, and the last few people in it.
create or replace function private.notification_json(ids uuid[]) returns jsonb
language sql stable set search_path = '' as $$
  select jsonb_build_object(
    'id', newest.id,
    'kind', newest.kind,
    'count', cardinality(ids),
    'createdAt', newest.created_at,
    'isNew', newest.read_at is null,
    'video', case when video.id is not null then jsonb_build_object('id', video.id, 'title', video.title) end,
    'commentId', newest.comment_id,
    'facts', newest.facts,
    'detail', coalesce(
      (select left(body, 300) from public.comments where id = newest.comment_id),
      case newest.kind when 'videoFailed' then video.error when 'videoTakenDown' then video.taken_down_because end
    ),
    'people', to_jsonb(array(
      select private.profile_json(profiles)
      from unnest(ids[:200]) with ordinality as event (id, place)
      join public.notifications using (id)
      join public.profiles on profiles.id = actor_id
      group by profiles.id order by min(place) limit 3
    ))
  )
  from public.notifications newest left join public.videos video on video.id = video_id
  where newest.id = ids[1];
$$;
