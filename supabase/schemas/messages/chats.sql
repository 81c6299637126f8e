-- Conversations between two people, and each one's place in them.

-- `user_id` began it, and `influencer_id` is the other side. A side is null once its account is deleted.
create table public.chats (
  id uuid primary key default gen_random_uuid(),
  user_id uuid references public.profiles on delete set null,
  influencer_id uuid references public.profiles on delete set null,
  last_seq int not null default 0,
  -- Goes up when the words of old messages change, because a moderator removed them or their
  -- sender's account was deleted. `last_seq` tells a client only of new ones.
  revision int not null default 0,
  check (user_id <> influencer_id)
);

-- The last column is null once a side is deleted, so that one person can be left with many such chats.
create unique index chats_one_a_pair
  on public.chats (least(user_id, influencer_id), greatest(user_id, influencer_id), (user_id <> influencer_id));
create index chats_by_user on public.chats (user_id);
create index chats_by_influencer on public.chats (influencer_id);

alter table public.chats enable row level security;
grant select on public.chats to authenticated;

create policy "People read their own chats" on public.chats
  for select to authenticated using ((select auth.uid()) in (user_id, influencer_id));

create trigger leave_chat after update of user_id, influencer_id on public.chats
  for each row execute function private.leave_chat();

create trigger limit_writes after insert on public.chats
  for each row execute function private.limit_writes('new conversations', 30, 60);

create trigger honour_blocks after insert on public.chats for each row execute function private.honour_blocks();

create trigger refuse_suspended before insert on public.chats
  for each row execute function private.refuse_suspended();

create trigger require_membership_to_chat after insert on public.chats
  for each row execute function private.require_membership_to_chat();

create trigger tell_of_chat after update of revision, user_id, influencer_id on public.chats
  for each row execute function private.tell_of_chat();

insert into private.exports (source, own_rows)
values ('public.chats', 'user_id = $1 or influencer_id = $1');

-- Each side's own place in a chat.
create table public.chat_members (
  chat_id uuid not null references public.chats on delete cascade,
  profile_id uuid not null references public.profiles on delete cascade,
  -- Orders their list. It is null, and the chat unlisted, until they open it or are written to.
  active_at timestamptz(3),
  read_seq int not null default 0,
  unread_count int not null default 0,
  -- The last message that an email digest covered, and when the first unread one after it came.
  mailed_seq int not null default 0,
  unmailed_since timestamptz,
  primary key (chat_id, profile_id)
);

create index chat_members_lists on public.chat_members (profile_id, active_at desc, chat_id desc);
create index chat_members_unread on public.chat_members (profile_id) where unread_count > 0;
create index chat_members_unmailed on public.chat_members (unmailed_since) where unmailed_since is not null;

alter table public.chat_members enable row level security;
grant select (chat_id, profile_id, active_at, read_seq, unread_count) on public.chat_members to authenticated;

-- Not `exists`, which Postgres would plan by first gathering all of the viewer's chats.
create policy "Both sides read how far each has read" on public.chat_members
  for select to authenticated using ((select true from public.chats where id = chat_id));

-- Across a block, neither side learns how far the other has read.
create policy "Nobody reads the other side's place across a block" on public.chat_members as restrictive
  for select to authenticated using (profile_id = (select auth.uid()) or not private.is_blocked_chat(chat_id));

insert into private.exports (source, own_rows)
values ('public.chat_members', 'profile_id = $1');

-- Gives the id of the pair's one chat, new or not. Definer, since nobody may insert one directly.
create function public.start_chat(other_username text) returns uuid
language plpgsql security definer set search_path = '' as $$
declare
  me uuid := auth.uid();
  other uuid := (select profile_id from public.usernames where username = other_username);
  chat uuid;
begin
  if other is null then
    perform private.refuse(404, 'User not found');
  elsif other = me then
    perform private.refuse(400, 'You cannot message yourself');
  end if;

  insert into public.chats (user_id, influencer_id) values (me, other) on conflict do nothing;
  select id into chat from public.chats
  where (least(user_id, influencer_id), greatest(user_id, influencer_id)) = (least(me, other), greatest(me, other))
  for no key update;

  insert into public.chat_members (chat_id, profile_id) values (chat, me), (chat, other) on conflict do nothing;
  update public.chat_members set active_at = now()
  where chat_id = chat and profile_id = me and active_at is null;
  return chat;
end $$;

grant execute on function public.start_chat to authenticated;

-- When one side is deleted, the chat stays for the other, marked as read. It is deleted with the second.
create function private.leave_chat() returns trigger
language plpgsql security definer set search_path = '' as $$
declare
  remaining uuid := coalesce(new.user_id, new.influencer_id);
begin
  delete from public.chat_members where chat_id = new.id and profile_id is distinct from remaining;
  update public.chat_members set read_seq = new.last_seq, unread_count = 0, unmailed_since = null
  where chat_id = new.id;
  delete from public.chats where id = new.id and remaining is null;
  return null;
end $$;

-- Definer, to see the other side's block.
create function private.is_blocked_chat(chat_id uuid) returns boolean
language plpgsql stable security definer set search_path = '' as $$
begin
  return exists (select from public.chats where id = chat_id and private.either_blocks(user_id, influencer_id));
end $$;

grant execute on function private.is_blocked_chat to authenticated;

create function private.revise_chats() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  update public.chats set revision = revision + 1 where id in (
    select revised.chat_id from revised join original using (id) where revised.body <> original.body
  );
  return null;
end $$;

create function private.tell_of_chat() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  perform private.tell(person, 'chatChanged', jsonb_build_object('chatId', new.id))
  from unnest(array[new.user_id, new.influencer_id]) person where person is not null;
  return null;
end $$;

-- Makes open chats reload a profile that a moderator has cleared. Someone can have any number of
-- chats, so only the most recent are told. The others find out at their next poll.
create function private.tell_of_cleared_profile() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  perform private.tell(other.profile_id, 'chatChanged', jsonb_build_object('chatId', other.chat_id))
  from (
    select chat_id from public.chat_members where profile_id = new.id order by active_at desc nulls last limit 200
  ) recent
  join public.chat_members other on other.chat_id = recent.chat_id and other.profile_id <> new.id;
  return null;
end $$;
