-- Typing notices go from one client straight to the other, on the Realtime topic `chat:{chat id}`.

create policy "Participants listen to their chat's topic" on realtime.messages
  for select to authenticated
  using (extension = 'broadcast' and private.is_own_chat_topic((select realtime.topic())));

create policy "Participants speak on their chat's topic" on realtime.messages
  for insert to authenticated
  with check (
    extension = 'broadcast' and public.allows_typing(
      substring((select realtime.topic()) from '^chat:([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})$')::uuid
    )
  );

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
      and not private.either_blocks(user_id, influencer_id)
      and one.suspended_because is null and other.suspended_because is null
      and not private.has_ended_listener(user_id) and not private.has_ended_listener(influencer_id)
  );
end $$;

grant execute on function public.allows_typing to authenticated;

-- The policy on `chats` hides other people's.
create function private.is_own_chat_topic(topic text) returns boolean
language sql stable set search_path = '' as $$
  select exists (
    select from public.chats
    where id = substring(topic from '^chat:([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})$')::uuid
  );
$$;

grant execute on function private.is_own_chat_topic to authenticated;
