-- Realtime checks its policies only at a join and at a new token, and cannot be told to drop a
-- client. So an ended sign-in stays on its topics until its token expires, and nothing private may
-- be sent there meanwhile.

create function private.has_ended_listener(person uuid) returns boolean
language plpgsql stable set search_path = '' as $$
begin
  return exists (select from private.ended_sign_ins where profile_id = person and tokens_expire_at > now());
end $$;

-- `resync` says only that there is something to fetch, which an ended sign-in cannot do.
create or replace function private.tell(profile_id uuid, event text, payload jsonb default '{}') returns void
language plpgsql set search_path = '' as $$
begin
  if private.has_ended_listener(profile_id) then
    perform realtime.send('{}', 'resync', 'user:' || profile_id, true);
  else
    perform realtime.send(payload, event, 'user:' || profile_id, true);
  end if;
end $$;

create function private.cut_off_ended_listeners() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  if private.has_ended_listener(old.profile_id) then
    perform realtime.send('{}', 'signInEnded', 'user:' || old.profile_id, true);
  end if;
  return null;
end $$;

create trigger cut_off_ended_listeners after delete on public.sessions
  for each row execute function private.cut_off_ended_listeners();
create trigger cut_off_ended_listeners after update of valid_after or delete on public.accounts
  for each row execute function private.cut_off_ended_listeners();
