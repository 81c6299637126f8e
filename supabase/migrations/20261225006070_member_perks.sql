-- Members have a badge, and a creator may take new chats from them alone.

create or replace function private.shown_comment_json(comment public.comments) returns jsonb
language plpgsql stable set search_path = '' as $$
declare
  -- On its own, this call is planned once a transaction. Inside the query, it would be each time.
  plain constant jsonb := private.comment_json(comment);
begin
  return plain || jsonb_build_object(
    'isPinned', comment.is_pinned,
    'isByCreator', comment.author_id = comment.creator_id,
    'isByMember', private.is_member(comment.author_id, comment.creator_id),
    'isLiked', exists (select from public.comment_likes where comment_id = comment.id and profile_id = auth.uid()),
    'counts', (select to_jsonb(counts) from private.comment_counts(comment.id) counts)
  );
end $$;

-- Definer, to read what they hold.
create function private.is_my_member(fan uuid) returns boolean
language sql stable security definer set search_path = '' as $$
  select private.is_member(fan, auth.uid());
$$;

grant execute on function private.is_my_member to authenticated;

create or replace function public.get_chat(chat_id uuid) returns jsonb
language sql stable set search_path = '' as $$
  select jsonb_build_object(
    'id', chat.id,
    'userId', chat.user_id,
    'influencerId', chat.influencer_id,
    'activeAt', mine.active_at,
    'unreadCount', mine.unread_count,
    'otherReadSeq', coalesce(theirs.read_seq, 0),
    'otherUser', (select private.profile_json(profiles) from public.profiles where id = theirs.profile_id),
    'isWithMember', private.is_my_member(theirs.profile_id),
    'lastMessage', (
      select private.message_json(messages) from public.messages
      where messages.chat_id = chat.id and seq = chat.last_seq
    )
  )
  from public.chats chat
  join public.chat_members mine on mine.chat_id = chat.id and mine.profile_id = (select auth.uid())
  left join public.chat_members theirs on theirs.chat_id = chat.id and theirs.profile_id <> mine.profile_id
  where chat.id = get_chat.chat_id;
$$;

-- A chat that exists goes on. The rule lapses while nobody could join.
create function private.require_membership_to_chat() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  perform private.refuse(403, format('%s takes new chats from members only. You can join on their page.', full_name))
  from public.sellers join public.profiles on id = profile_id
  where id = new.influencer_id and chats_need_membership
    and private.has_tiers_on_sale(id) and not private.is_member(new.user_id, id);
  return null;
end $$;

create trigger require_membership_to_chat after insert on public.chats
  for each row execute function private.require_membership_to_chat();

-- Definer, to read what the viewer holds.
create function private.has_joined(creator uuid) returns boolean
language plpgsql stable security definer set search_path = '' as $$
begin
  return auth.uid() is not null and private.is_member(auth.uid(), creator);
end $$;

grant execute on function private.has_joined to anon, authenticated;

create or replace function private.creator_json(creator uuid) returns jsonb
language plpgsql stable set search_path = '' as $$
begin
  return (
    select private.profile_json(profiles) || private.creator_counts(id)
      || jsonb_build_object('isFollowed', private.is_following(id), 'hasTiers', has_tiers, 'isJoined', has_tiers and private.has_joined(id))
    from public.profiles, private.has_tiers_on_sale(creator) has_tiers where id = creator
  );
end $$;
