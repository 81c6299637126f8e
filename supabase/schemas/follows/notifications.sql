-- A creator hears of a new follower, and followers hear of a release.

create function private.notify_of_follow() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  perform private.notify(new.creator_id, 'follower', actor_id => new.follower_id);
  return null;
end $$;

-- Followers hear of a video only the first time that it is listed. After that, `after` is null,
-- which matches no follower, and only those with a reminder are told.
create function private.enqueue_release() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  perform private.enqueue('notify_of_release', jsonb_build_object(
    'videoId', new.id, 'after', case when old.published_at is null then '00000000-0000-0000-0000-000000000000' end
  ));
  return null;
end $$;

-- Notifies one batch, and enqueues the next in the same transaction. Those with a reminder come
-- first, then the followers whose ids are above `after`.
create function private.notify_of_release(video uuid, after uuid, batch_size int default 500) returns void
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
