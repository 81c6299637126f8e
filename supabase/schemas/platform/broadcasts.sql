-- Each person has a Realtime topic, `user:{profile id}`, on which only the database speaks.
-- A broadcast can be lost, so it only makes things fast: clients can always fetch the truth.

create policy "People listen to their own topic" on realtime.messages
  for select to authenticated
  using (extension = 'broadcast' and (select realtime.topic()) = 'user:' || (select auth.uid()));

-- `resync` says only that there is something to fetch, which an ended sign-in cannot do.
create function private.tell(profile_id uuid, event text, payload jsonb default '{}') returns void
language plpgsql set search_path = '' as $$
begin
  if private.has_ended_listener(profile_id) then
    perform realtime.send('{}', 'resync', 'user:' || profile_id, true);
  else
    perform realtime.send(payload, event, 'user:' || profile_id, true);
  end if;
end $$;
