-- Whoever was signed in may have copied a secret that works without a sign-in. So whatever ends all of
-- an account's sign-ins, by setting `valid_after`, ends those secrets too.
create function private.end_keys() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  update public.availability set feed_key = default where creator_id = new.profile_id;
  if found then
    perform private.notify(new.profile_id, 'calendarFeedReplaced');
  end if;

  update public.streams set key_hash = null where creator_id = new.profile_id and key_hash is not null;
  if found then
    -- An app that is sending is dropped, since nothing tells the owner's from an intruder's.
    delete from private.publishers where video_id in (select video_id from public.streams where creator_id = new.profile_id);
    perform private.notify(new.profile_id, 'streamKeysEnded');
  end if;
  return null;
end $$;

create trigger end_keys after update of valid_after on public.accounts
  for each row execute function private.end_keys();
