-- Open chats drop a profile that a moderator has cleared. Someone can have any number of chats, so only
-- the most recent are told. The others find out at their next poll.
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

-- Not for the owner's own edits, with which they could signal across a block.
create trigger tell_of_cleared_profile after update of full_name, username, avatar_path on public.profiles
  for each row when (new.id <> auth.uid()) execute function private.tell_of_cleared_profile();
