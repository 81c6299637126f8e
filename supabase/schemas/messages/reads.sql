-- Chats as pages and the JSON API get them. `app/features/messages/queries.server.ts` parses these
-- shapes. The policies make each null for anyone who is not in the chat.

create function public.get_chat(chat_id uuid) returns jsonb
language sql stable set search_path = '' as $$
  select jsonb_build_object(
    'id', chat.id,
    'userId', chat.user_id,
    'influencerId', chat.influencer_id,
    'revision', chat.revision,
    'activeAt', mine.active_at,
    'unreadCount', mine.unread_count,
    'otherReadSeq', coalesce(theirs.read_seq, 0),
    'otherUser', (select private.profile_json(profiles) from public.profiles where id = other_id),
    'isWithMember', private.is_my_member(other_id),
    'lastMessage', (
      select private.message_json(messages) from public.messages
      where messages.chat_id = chat.id and seq = chat.last_seq
    )
  )
  from public.chats chat
  join public.chat_members mine on mine.chat_id = chat.id and mine.profile_id = (select auth.uid())
  cross join lateral (
    select case mine.profile_id when chat.user_id then chat.influencer_id else chat.user_id end as other_id
  ) other
  left join public.chat_members theirs on theirs.chat_id = chat.id and theirs.profile_id = other_id
  where chat.id = get_chat.chat_id;
$$;

grant execute on function public.get_chat to authenticated;

create function public.list_chats(
  page_size int,
  before_time timestamptz default 'infinity',
  before_id uuid default 'ffffffff-ffff-ffff-ffff-ffffffffffff'
) returns jsonb
language sql stable set search_path = '' as $$
  select to_jsonb(array(
    select public.get_chat(chat_id) from public.chat_members
    where profile_id = (select auth.uid()) and (active_at, chat_id) < (before_time, before_id)
    order by active_at desc, chat_id desc
    limit least(page_size, 101)
  ));
$$;

grant execute on function public.list_chats to authenticated;

-- A chat with a page of its messages, oldest first: those after `after_seq`, those before `before_seq`,
-- or else the newest. `seq` has no gaps, so a page is a range, whatever the chat's length.
create function public.get_messages(
  chat_id uuid, page_size int, before_seq int default null, after_seq int default null
) returns jsonb
language plpgsql stable set search_path = '' as $$
declare
  -- Worked out first: under row-level security, arithmetic in the query would not bound the index scan.
  size bigint := least(page_size, 100);
  newest int := (select last_seq from public.chats where id = chat_id);
  low bigint := coalesce(after_seq, least(before_seq - 1, newest) - size);
  high bigint := low + size;
begin
  if newest is null then
    return null;
  end if;
  return jsonb_build_object(
    'chat', public.get_chat(chat_id),
    'messages', to_jsonb(array(
      select private.message_json(messages) from public.messages
      where messages.chat_id = get_messages.chat_id and seq > low and seq <= high
      order by seq
    ))
  );
end $$;

grant execute on function public.get_messages to authenticated;

-- What a chat's page needs, in one call. Opening the newest messages marks the chat read. If the
-- first unread message is older than the newest page, the page begins just before it.
create function public.open_chat(chat_id uuid, page_size int, before_seq int default null) returns jsonb
language plpgsql set search_path = '' as $$
declare
  messages_of_context constant int := 3;
  newest int := (select last_seq from public.chats where id = chat_id);
  read_to int;
  first_unread int;
  after_seq int;
begin
  if before_seq is null then
    select read_seq into read_to from public.chat_members member
    where member.chat_id = open_chat.chat_id and profile_id = auth.uid() and unread_count > 0;
    select min(seq) into first_unread from public.messages
    where messages.chat_id = open_chat.chat_id and seq > read_to and sender_id <> auth.uid();
    if first_unread <= newest - page_size then
      after_seq := greatest(first_unread - 1 - messages_of_context, 0);
    end if;
    perform public.mark_chat_read(id, last_seq) from public.chats where id = chat_id;
  end if;
  return public.get_messages(chat_id, page_size, before_seq, after_seq) || jsonb_build_object('firstUnreadSeq', first_unread);
end $$;

grant execute on function public.open_chat to authenticated;

-- It uses the JSON API's field names, because broadcasts carry it to clients as it is. Under a
-- definer such as `send_message` no policy applies, so `readStatus` checks for a block itself. It
-- is PL/pgSQL to keep its plan, where SQL would plan again for each chat in a list.
create function private.message_json(message public.messages) returns jsonb
language plpgsql stable set search_path = '' as $$
begin
  return jsonb_build_object(
    '_id', message.id,
    'chatId', message.chat_id,
    'seq', message.seq,
    'senderId', coalesce(message.sender_id, '00000000-0000-0000-0000-000000000000'),
    'clientId', message.client_id,
    'messageText', message.body,
    'timestamp', to_char(message.created_at at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'),
    'readStatus', exists (
      select from public.chat_members
      where chat_id = message.chat_id and profile_id <> message.sender_id and read_seq >= message.seq
        and (row_security_active('public.chat_members') or not private.is_blocked_chat(chat_id))
    )
  );
end $$;

grant execute on function private.message_json to authenticated;
