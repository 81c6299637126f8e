-- Adds `firstUnreadSeq`. If that message is older than the newest page, the page begins just before it.
create or replace function public.open_chat(chat_id uuid, page_size int, before_seq int default null) returns jsonb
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
