-- Across a block, neither side learns how far the other has read.

-- Definer, to see the other side's block.
create function private.is_parted_chat(chat_id uuid) returns boolean
language plpgsql stable security definer set search_path = '' as $$
begin
  return exists (select from public.chats where id = chat_id and private.are_parted(user_id, influencer_id));
end $$;

grant execute on function private.is_parted_chat to authenticated;

create policy "Nobody reads the other side's place across a block" on public.chat_members as restrictive
  for select to authenticated using (profile_id = (select auth.uid()) or not private.is_parted_chat(chat_id));

-- Under a definer, such as `send_message`, the policy does not apply, so it is repeated here.
create or replace function private.message_json(message public.messages) returns jsonb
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
        and (row_security_active('public.chat_members') or not private.is_parted_chat(chat_id))
    )
  );
end $$;

create or replace function public.get_chat(chat_id uuid) returns jsonb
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

create or replace function public.mark_chat_read(chat_id uuid, up_to_seq int) returns void
language plpgsql security definer set search_path = '' as $$
declare
  me uuid := auth.uid();
  chat public.chats := private.lock_own_chat(chat_id);
  seq int := least(up_to_seq, chat.last_seq);
begin
  update public.chat_members member set read_seq = seq
  where member.chat_id = chat.id and profile_id = me and read_seq < seq;
  if found then
    perform private.recount_unread(chat.id, me);
    perform private.tell(person, 'chatRead', jsonb_build_object('chatId', chat.id, 'userId', me, 'seq', seq))
    from unnest(array[chat.user_id, chat.influencer_id]) person
    where person = me or (person is not null and not private.are_parted(me, person));
  end if;
end $$;
