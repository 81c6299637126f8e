-- Whether typing notices may pass in one of the caller's chats: not across a block, not while either
-- side is suspended, and not while an ended sign-in of either could be on the topic.
-- Hosted Realtime keeps a policy's answer until the next token, so clients also ask this for each notice.
-- Definer, to see the other side's block and standing.
create function public.allows_typing(chat_id uuid) returns boolean
language plpgsql stable security definer set search_path = '' as $$
begin
  return exists (
    select from public.chats
    join public.accounts one on one.profile_id = user_id
    join public.accounts other on other.profile_id = influencer_id
    where id = chat_id and auth.uid() in (user_id, influencer_id)
      and not private.are_parted(user_id, influencer_id)
      and one.suspended_because is null and other.suspended_because is null
      and not private.has_ended_listener(user_id) and not private.has_ended_listener(influencer_id)
  );
end $$;

grant execute on function public.allows_typing to authenticated;

drop policy "Nobody types to someone across a block" on realtime.messages;
drop function private.is_parted_chat_topic;

alter policy "Participants speak on their chat's topic" on realtime.messages
  with check (
    extension = 'broadcast' and public.allows_typing(
      substring((select realtime.topic()) from '^chat:([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})$')::uuid
    )
  );
