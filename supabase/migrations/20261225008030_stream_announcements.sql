-- A Public stream with a time is in Coming Soon, and followers hear when it starts.

create index streams_soonest on public.streams (starts_at) where started_at is null;

-- A creator may be an hour late.
create view private.announcements as
  select id as video_id, creator_id, publish_at as due_at from public.videos where announced
  union all
  select video_id, streams.creator_id, starts_at from public.streams join public.videos on id = video_id
  where started_at is null and starts_at > now() - interval '1 hour' and visibility = 'Public';

create or replace function private.is_announced(video uuid) returns boolean
language sql stable security definer set search_path = '' as $$
  select exists (select from private.announcements where video_id = video);
$$;

create or replace function private.announcements_of(creator uuid) returns jsonb
language plpgsql stable security definer set search_path = '' as $$
begin
  return to_jsonb(array(
    select jsonb_build_object(
      'id', id,
      'title', title,
      'publishAt', due_at,
      'isStream', status = 'streaming',
      'thumbnails', array(
        select jsonb_build_object('width', width, 'height', height, 'publicPath', public_path)
        from public.video_files where video_id = videos.id and public_path is not null order by width
      ),
      'hasReminder', exists (select from public.reminders where video_id = id and profile_id = auth.uid())
    )
    from (select video_id, due_at from private.announcements where creator_id = creator order by due_at, video_id limit 12) soonest
    join public.videos on id = soonest.video_id
    order by due_at, id
  ));
end $$;

create or replace function public.list_coming_soon(
  page_size int,
  before_rank bigint default 9999999999999,
  before_id uuid default 'ffffffff-ffff-ffff-ffff-ffffffffffff'
) returns jsonb
language plpgsql stable security definer set search_path = '' as $$
begin
  return to_jsonb(array(
    select jsonb_build_object(
      'id', creator_id, 'place', place, 'publishAt', due_at,
      'creator', (select private.profile_json(profiles) from public.profiles where id = creator_id)
    )
    from (
      select creator_id, video_id, due_at, 9999999999999 - (extract(epoch from due_at) * 1000)::bigint as place
      from private.announcements
      where due_at >= 'epoch'::timestamptz + greatest(9999999999999 - before_rank, 0) * interval '1 ms'
      -- Sorted here, so that the test below is made only until the page is full.
      order by due_at, creator_id desc offset 0
    ) soonest
    where (place, creator_id) < (before_rank, before_id)
      and video_id = (select video_id from private.announcements where creator_id = soonest.creator_id order by due_at, video_id limit 1)
    order by due_at, creator_id desc
    limit least(page_size, 101)
  ));
end $$;

-- A Public stream's thumbnail has a public copy, as a listed video's does.
create trigger place_stream_files after update on public.videos
  for each row when (new.is_stream and new.visibility <> old.visibility)
  execute function private.enqueue_for_video('place_files');

-- Followers are told the first time that it is both live and Public. Having been published then,
-- its recording is no news.
create function private.announce_stream(video uuid) returns void
language plpgsql set search_path = '' as $$
begin
  update public.videos set published_at = now() where id = video and visibility = 'Public' and published_at is null;
  if found then
    perform private.enqueue('notify_of_release', jsonb_build_object('videoId', video, 'after', '00000000-0000-0000-0000-000000000000'));
  end if;
end $$;

-- Listed, or a Public stream that is to be. Definer, since no policy admits the second.
create function private.is_public(video uuid) returns boolean
language sql stable security definer set search_path = '' as $$
  select exists (select from public.videos where id = video and visibility = 'Public' and private.can_find(videos, null));
$$;

grant execute on function private.is_public to authenticated;

drop index public.notifications_one_release;
create unique index notifications_one_release on public.notifications (video_id, recipient_id)
  where kind in ('newVideo', 'reminder', 'live');

create or replace function private.notify_of_release(video uuid, after uuid, batch_size int default 500) returns void
language plpgsql set search_path = '' as $$
declare
  creator uuid;
  news public.notification_kind;
  batch uuid[];
begin
  select creator_id, case when status = 'streaming' then 'live' else 'newVideo' end into creator, news
  from public.videos where id = video for key share;

  with reminded as (
    delete from public.reminders
    where video_id = video and private.is_public(video)
      and profile_id in (select profile_id from public.reminders where video_id = video limit batch_size)
    returning profile_id
  )
  select array(select profile_id from reminded) into batch;
  perform private.notify(person, 'reminder', video, actor_id => creator) from unnest(batch) person;

  if cardinality(batch) < batch_size then
    batch := array(
      select follower_id from public.follows where creator_id = creator and follower_id > after
      order by follower_id limit batch_size
    );
    perform private.notify(person, news, video, actor_id => creator) from unnest(batch) person;
    after := batch[batch_size];
  end if;

  if cardinality(batch) = batch_size then
    perform private.enqueue('notify_of_release', jsonb_build_object('videoId', video, 'after', after));
  end if;
end $$;

-- News lasts only while its subject is Public, or it would give away an Unlisted one's address.
alter policy "People read their own, of videos that they may watch" on public.notifications using (
  recipient_id = (select auth.uid()) and case
    when video_id is null then true
    when kind in ('newVideo', 'reminder', 'live') then private.is_public(video_id)
    else private.can_watch(video_id)
  end
);

create or replace view private.shown_notifications as
  select notifications.* from public.notifications left join public.videos on videos.id = video_id
  where video_id is null or listed or creator_id = recipient_id or case
    when kind in ('newVideo', 'reminder', 'live') then is_stream and private.is_public(video_id)
    else private.can_watch(video_id, recipient_id)
  end;
