-- Each person has a Realtime topic, `user:{profile id}`, to which only the database sends. A
-- broadcast can be lost, so it only makes things fast: clients can always fetch the same news.

create policy "People listen to their own topic" on realtime.messages
  for select to authenticated
  using (extension = 'broadcast' and (select realtime.topic()) = 'user:' || (select auth.uid()));

-- Broadcasts to one person when the transaction commits. Call it from a definer function. While an
-- ended sign-in may still be listening, it sends only `resync`, which tells clients to fetch.
create function private.tell(profile_id uuid, event text, payload jsonb default '{}') returns void
language plpgsql set search_path = '' as $$
begin
  if private.has_ended_listener(profile_id) then
    perform realtime.send('{}', 'resync', 'user:' || profile_id, true);
  else
    perform realtime.send(payload, event, 'user:' || profile_id, true);
  end if;
end $$;
