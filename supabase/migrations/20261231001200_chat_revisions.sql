-- `seq` tells a client of new messages. This tells it that the words of old ones have changed: a
-- moderator removed them, or their sender's account was deleted.
alter table public.chats add column revision int not null default 0;

create function private.revise_chats() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  update public.chats set revision = revision + 1 where id in (
    select revised.chat_id from revised join original using (id) where revised.body <> original.body
  );
  return null;
end $$;

create trigger revise_chats after update on public.messages
  referencing old table as original new table as revised
  for each statement execute function private.revise_chats();

create function private.tell_of_chat() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  perform private.tell(person, 'chatChanged', jsonb_build_object('chatId', new.id))
  from unnest(array[new.user_id, new.influencer_id]) person where person is not null;
  return null;
end $$;

create trigger tell_of_chat after update of revision, user_id, influencer_id on public.chats
  for each row execute function private.tell_of_chat();
