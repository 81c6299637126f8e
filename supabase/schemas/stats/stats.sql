-- Counts of views, likes, watch time, followers and posts. Whatever changes a count appends an event, and a
-- job folds the events into the totals. So the many writers of a popular video never queue on one row.

-- It has no foreign keys, since deleting a video or a person appends events too.
create table private.stat_events (
  id bigint generated always as identity primary key,
  creator_id uuid not null,
  -- For a follow, the video on whose page it began.
  video_id uuid,
  day date not null default (now() at time zone 'UTC'),
  views int not null default 0,
  likes int not null default 0,
  watch_seconds double precision not null default 0,
  subscribers int not null default 0,
  posts int not null default 0
);

-- A count that is shown adds what is not yet folded, so that people see their own act at once.
create index stat_events_likes on private.stat_events (video_id) where likes <> 0;
create index stat_events_subscribers on private.stat_events (creator_id) where subscribers <> 0 or posts <> 0;

alter table private.stat_events enable row level security;

create table public.video_stats (
  video_id uuid primary key references public.videos on delete cascade,
  views bigint not null default 0,
  likes bigint not null default 0
);

alter table public.video_stats enable row level security;
grant select on public.video_stats to anon, authenticated;

create policy "Stats are read by those who read their video" on public.video_stats
  for select to anon, authenticated using (exists (select from public.videos where id = video_id));

create trigger rank_video after insert or update on public.video_stats
  for each row execute function private.rank_video();

insert into private.exports (source, own_rows)
values ('public.video_stats', 'video_id in (select id from public.videos where creator_id = $1)');

create table public.creator_stats (
  creator_id uuid primary key references public.profiles on delete cascade,
  -- Followers.
  subscribers bigint not null default 0,
  -- Listed videos.
  posts bigint not null default 0,
  views bigint not null default 0,
  -- Subscribers first, then views, as one number that a cursor can hold.
  popularity bigint not null generated always as (
    least(subscribers, 99999999) * 100000 + least(views, 99999)
  ) stored
);

create index creator_stats_popular on public.creator_stats (popularity desc, creator_id desc) where posts > 0;

alter table public.creator_stats enable row level security;
grant select on public.creator_stats to anon, authenticated;

create policy "Anyone reads a creator's counts" on public.creator_stats
  for select to anon, authenticated using (true);

insert into private.exports (source, own_rows)
values ('public.creator_stats', 'creator_id = $1');

-- By day in UTC. A row with no video is the creator's total, which outlasts their deleted videos.
create table public.daily_stats (
  creator_id uuid not null references public.profiles on delete cascade,
  video_id uuid references public.videos on delete cascade,
  day date not null,
  views bigint not null,
  likes bigint not null,
  watch_seconds double precision not null,
  subscribers bigint not null
);

create unique index daily_stats_of_videos on public.daily_stats (video_id, day) where video_id is not null;
create unique index daily_stats_of_creators on public.daily_stats (creator_id, day, video_id) nulls not distinct;

alter table public.daily_stats enable row level security;
grant select on public.daily_stats to authenticated;

create policy "Creators read their own days" on public.daily_stats
  for select to authenticated using (creator_id = (select auth.uid()));

insert into private.exports (source, own_rows, sort_key)
values ('public.daily_stats', 'creator_id = $1', 'day, coalesce(video_id, creator_id)');

-- Includes the events that are not yet folded. Definer, to read those.
create function private.creator_counts(creator uuid) returns jsonb
language plpgsql stable security definer set search_path = '' as $$
begin
  return (
    select jsonb_build_object('subscriberCount', coalesce(sum(subscribers), 0), 'postCount', coalesce(sum(posts), 0))
    from (
      select subscribers, posts from public.creator_stats where creator_id = creator
      union all
      select subscribers, posts from private.stat_events where creator_id = creator and (subscribers <> 0 or posts <> 0)
    ) counts
  );
end $$;

grant execute on function private.creator_counts to anon, authenticated;

-- The worker runs this every few seconds.
create function private.fold_stats() returns void
language plpgsql set search_path = '' as $$
declare
  events private.stat_events[];
begin
  perform pg_advisory_xact_lock(hashtextextended('fold_stats', 0));
  events := private.take_stat_events();

  insert into public.daily_stats as stats (creator_id, video_id, day, views, likes, watch_seconds, subscribers)
  select creator_id, video_id, day, sum(views), sum(likes), sum(watch_seconds), sum(subscribers)
  from unnest(events) where posts = 0
  group by creator_id, day, rollup (video_id) having video_id is not null or grouping(video_id) = 1
  on conflict (creator_id, day, video_id) do update set
    views = stats.views + excluded.views,
    likes = stats.likes + excluded.likes,
    watch_seconds = stats.watch_seconds + excluded.watch_seconds,
    subscribers = stats.subscribers + excluded.subscribers;

  insert into public.video_stats as stats (video_id, views, likes)
  select video_id, sum(views), sum(likes) from unnest(events)
  where video_id is not null and (views <> 0 or likes <> 0) group by video_id
  on conflict (video_id) do update set views = stats.views + excluded.views, likes = stats.likes + excluded.likes;

  insert into public.creator_stats as stats (creator_id, subscribers, posts, views)
  select creator_id, sum(subscribers), sum(posts), sum(views) from unnest(events) group by creator_id
  on conflict (creator_id) do update set
    subscribers = stats.subscribers + excluded.subscribers,
    posts = stats.posts + excluded.posts,
    views = stats.views + excluded.views;
end $$;

-- Takes the events whose video and creator it can lock at once, so that it never deadlocks with a
-- user's change. The rest wait for the next run. A deleted video's events count for its creator
-- alone, and a deleted creator's are dropped.
create function private.take_stat_events() returns private.stat_events[]
language sql set search_path = '' as $$
  with taken as (
    delete from private.stat_events event
    where id in (select id from private.stat_events order by id limit 50000)
      and (exists (select from public.profiles where id = event.creator_id for key share skip locked)
        or not exists (select from public.profiles where id = event.creator_id))
      and (exists (select from public.videos where id = event.video_id for share skip locked)
        or not exists (select from public.videos where id = event.video_id))
    returning *
  )
  select array(
    select row(taken.id, profiles.id, videos.id, day, views, likes, watch_seconds, subscribers, posts)::private.stat_events
    from taken join public.profiles on profiles.id = taken.creator_id left join public.videos on videos.id = video_id
  );
$$;
