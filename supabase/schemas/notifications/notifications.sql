create type public.notification_kind as enum (
  'comment', 'reply', 'mention', 'follower', 'newVideo', 'reminder', 'videoReady', 'videoFailed', 'videoTakenDown',
  'newMember', 'purchase', 'paymentFailed', 'refund', 'freeMonth', 'callBooked', 'callMoved', 'callLinkChanged',
  'callCancelled', 'callReminder', 'callNoShow', 'live', 'approved', 'approvalDeclined', 'approvalWithdrawn',
  'passwordRemoved', 'newReport', 'reportDecided', 'ruledAgainst', 'videoRestored', 'suspended', 'suspensionLifted',
  'quotaChanged', 'creatorWaiting', 'callContested', 'callToJudge', 'callClaimSettled', 'paidItemLost',
  'paidItemBack', 'salesRefunded', 'tierEmptied', 'nextTierEnded', 'renewalStopped', 'calendarFeedReplaced',
  'streamKeysEnded', 'videoDamaged', 'soundUnchanged', 'streamEnded'
);

-- Someone with no row here wants everything.
create table public.notification_settings (
  profile_id uuid primary key references public.profiles on delete cascade,
  muted public.notification_kind[] not null default '{}' check (cardinality(muted) <= 50),
  wants_email boolean not null default true
);

alter table public.notification_settings enable row level security;
grant select, insert, update on public.notification_settings to authenticated;

create policy "People read their own notification settings" on public.notification_settings
  for select to authenticated using (profile_id = (select auth.uid()));

create policy "People make their own notification settings" on public.notification_settings
  for insert to authenticated with check (profile_id = (select auth.uid()));

create policy "People change their own notification settings" on public.notification_settings
  for update to authenticated using (profile_id = (select auth.uid()));

insert into private.exports (source, own_rows)
values ('public.notification_settings', 'profile_id = $1');

-- One row an event, so that writers never queue and a deleted cause takes only its own row along.
-- They are grouped when they are read.
create table public.notifications (
  id uuid primary key default gen_random_uuid(),
  recipient_id uuid not null references public.profiles on delete cascade,
  kind public.notification_kind not null,
  actor_id uuid references public.profiles on delete cascade,
  video_id uuid references public.videos on delete cascade,
  comment_id uuid references public.comments on delete cascade,
  created_at timestamptz(3) not null default now(),
  read_at timestamptz,
  is_mailed boolean not null default false,
  facts jsonb,
  -- Events of one kind and subject, read at one time, are shown as one.
  subject uuid generated always as (
  case
    when facts is not null then id
    when comment_id is not null or kind = 'reminder' then video_id
    when kind = 'newVideo' then actor_id
  end
) stored
);

create index notifications_by_recipient on public.notifications (recipient_id, created_at desc);
create index notifications_unread on public.notifications (recipient_id, created_at desc) where read_at is null;
create index notifications_unmailed on public.notifications (created_at) where read_at is null and not is_mailed;
create index notifications_by_video on public.notifications (video_id);
create index notifications_by_actor on public.notifications (actor_id);

-- A comment tells each person once, for the first reason below that they have not turned off.
create unique index notifications_one_a_comment on public.notifications (comment_id, recipient_id);

-- Subscribing again does not tell the creator again, and nobody hears twice that a video is out.
create unique index notifications_one_follower on public.notifications (recipient_id, actor_id) where kind = 'follower';
create unique index notifications_one_release on public.notifications (video_id, recipient_id)
  where kind in ('newVideo', 'reminder', 'live');

alter table public.notifications enable row level security;
grant select on public.notifications to authenticated;

-- News lasts only while its subject is Public, or it would give away an Unlisted one's address.
create policy "People read their own, of videos that they may watch" on public.notifications
  for select to authenticated using (
  recipient_id = (select auth.uid()) and case
    when video_id is null then true
    when kind in ('newVideo', 'reminder', 'live') then private.is_public(video_id)
    else private.can_watch(video_id)
  end
);

create trigger drop_blocked_notification before insert on public.notifications
  for each row when (new.actor_id is not null) execute function private.drop_blocked_notification();

create trigger drop_restricted_notification before insert on public.notifications
  for each row when (new.comment_id is not null) execute function private.drop_restricted_notification();

create trigger mark_live_reminder before insert on public.notifications
  for each row when (new.kind = 'reminder') execute function private.mark_live_reminder();

insert into private.exports (source, own_rows)
values ('public.notifications', 'recipient_id = $1');

-- The table's policy again, for the page, the bell and email, which read past it. Most are of the
-- recipient's own videos or of listed ones, and the join spares those a call each.
create view private.shown_notifications as
  select notifications.* from public.notifications left join public.videos on videos.id = video_id
  where video_id is null or listed or creator_id = recipient_id or case
    when kind in ('newVideo', 'reminder', 'live') then is_stream and private.is_public(video_id)
    else private.can_watch(video_id, recipient_id)
  end;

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
create function private.notification_json(ids uuid[]) returns jsonb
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

-- Gives a page of groups as they were, and marks read the events in it, and no others.
-- Definer, since nobody may write the table directly, and to name an Unlisted video.
create function public.open_notifications(
  page_size int,
  before_time timestamptz default 'infinity',
  before_id uuid default 'ffffffff-ffff-ffff-ffff-ffffffffffff'
) returns jsonb
language plpgsql security definer set search_path = '' as $$
declare
  me uuid := auth.uid();
  page jsonb;
  has_read boolean;
begin
  -- One statement, so that an event deleted meanwhile leaves no hole in the page.
  with groups as (
    select array_agg(id order by created_at desc, id desc) as events, max(created_at) as newest, read_at
    from private.shown_notifications where recipient_id = me
    group by kind, subject, read_at
  ), listed as (
    select events, read_at, row_number() over (order by newest desc, events[1] desc) as place
    from groups where (newest, events[1]) < (before_time, before_id)
    order by place limit least(page_size, 101)
  ), marked as (
    update public.notifications set read_at = now()
    -- The last row of a full page only shows that more remain.
    where id = any (array(select unnest(events) from listed where read_at is null and place < least(page_size, 101)))
      and read_at is null
    returning id
  )
  select to_jsonb(array(select private.notification_json(events) from listed order by place)),
    exists (select from marked)
  into page, has_read;

  if has_read then
    perform private.tell(me, 'notificationsRead');
  end if;
  return page;
end $$;

grant execute on function public.open_notifications to authenticated;

-- The numbers on the Messages tab and on the bell. They come with the session, which every page
-- loads anyway. Definer, since the server asks before it has the viewer's own token.
create function private.unread_counts(profile_id uuid) returns jsonb
language plpgsql stable security definer set search_path = '' as $$
begin
  return jsonb_build_object(
    'messages', (
      select coalesce(sum(unread_count), 0) from public.chat_members member
      where member.profile_id = unread_counts.profile_id and unread_count > 0
    ),
    'notifications', (
      select count(distinct (kind, subject)) from (
        select kind, subject from private.shown_notifications
        where recipient_id = profile_id and read_at is null
        order by created_at desc limit 1000
      ) newest
    )
  );
end $$;

grant execute on function private.unread_counts to service_role;
