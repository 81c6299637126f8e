-- Following a creator, which is free. The screens call it subscribing, and the counts are named
-- `subscribers`.

create table public.follows (
  follower_id uuid not null default auth.uid() references public.profiles on delete cascade,
  creator_id uuid not null references public.profiles on delete cascade,
  -- The video on whose page it began, for the creator's stats. It may be gone by now.
  video_id uuid,
  created_at timestamptz(3) not null default now(),
  primary key (follower_id, creator_id)
);

create index follows_newest on public.follows (follower_id, created_at desc, creator_id desc);
create index follows_by_creator on public.follows (creator_id, follower_id);

alter table public.follows enable row level security;
grant select, delete on public.follows to authenticated;
grant insert (creator_id, video_id) on public.follows to authenticated;

create policy "People read whom they follow" on public.follows
  for select to authenticated using (follower_id = (select auth.uid()));

create policy "People follow as themselves" on public.follows
  for insert to authenticated with check (follower_id = (select auth.uid()));

create policy "People unfollow as themselves" on public.follows
  for delete to authenticated using (follower_id = (select auth.uid()));

create trigger check_follow before insert on public.follows
  for each row execute function private.check_follow();

create trigger count_follow after insert or delete on public.follows
  for each row execute function private.count_follow();

create trigger notify_of_follow after insert on public.follows
  for each row execute function private.notify_of_follow();

create trigger limit_writes after insert on public.follows
  for each row execute function private.limit_writes('subscriptions', 300, 60);

create trigger honour_blocks after insert on public.follows for each row execute function private.honour_blocks();

create trigger refuse_suspended before insert on public.follows
  for each row execute function private.refuse_suspended();

insert into private.exports (source, own_rows)
values ('public.follows', 'follower_id = $1');

create function private.check_follow() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  -- Two at once must not both count on the last place.
  perform from public.accounts where profile_id = new.follower_id for no key update;
  if new.creator_id = new.follower_id then
    perform private.refuse(400, 'You cannot subscribe to yourself');
  elsif not exists (select from public.profiles where id = new.creator_id) then
    perform private.refuse(404, 'User not found');
  -- The Following feed reads an index once for each creator, so their number is capped.
  elsif (select count(*) from public.follows where follower_id = new.follower_id and creator_id <> new.creator_id) >= 2000 then
    perform private.refuse(400, 'You can subscribe to at most 2,000 creators');
  end if;
  new.video_id := (select id from public.videos where id = new.video_id and creator_id = new.creator_id);
  return new;
end $$;

create function private.count_follow() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  insert into private.stat_events (creator_id, video_id, subscribers)
  values (
    coalesce(new.creator_id, old.creator_id), coalesce(new.video_id, old.video_id),
    case tg_op when 'INSERT' then 1 else -1 end
  );
  return null;
end $$;

-- Safe to repeat.
create function public.set_following(creator uuid, is_on boolean, video uuid default null) returns void
language sql set search_path = '' as $$
  insert into public.follows (creator_id, video_id) select creator, video where is_on on conflict do nothing;
  delete from public.follows where not is_on and follower_id = (select auth.uid()) and creator_id = creator;
$$;

grant execute on function public.set_following to authenticated;

-- Definer, because a visitor may not read `follows` at all.
create function private.is_following(creator uuid) returns boolean
language plpgsql stable security definer set search_path = '' as $$
begin
  return exists (select from public.follows where follower_id = auth.uid() and creator_id = creator);
end $$;

grant execute on function private.is_following to anon, authenticated;

create function public.list_followed_creators(
  page_size int,
  before_time timestamptz default 'infinity',
  before_id uuid default 'ffffffff-ffff-ffff-ffff-ffffffffffff'
) returns jsonb
language sql stable set search_path = '' as $$
  select to_jsonb(array(
    select private.creator_json(creator_id) || jsonb_build_object('place', floor(extract(epoch from created_at) * 1000))
    from public.follows
    where follower_id = (select auth.uid()) and (created_at, creator_id) < (before_time, before_id)
    order by created_at desc, creator_id desc
    limit least(page_size, 101)
  ));
$$;

grant execute on function public.list_followed_creators to authenticated;
