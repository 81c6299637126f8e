-- Someone who is suspended can still sign in, read, block, delete what is theirs and download it.
-- They can put nothing before other people, and their videos are Private meanwhile.

-- Whoever a moderator acts against is told why, and is told when it is undone.

create function private.refuse_suspended() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  -- The lock makes a suspension wait for a write that is under way, and so take it in.
  if (select suspended_because is not null from public.accounts where profile_id = auth.uid() for key share) then
    perform private.refuse(403, 'Your account is suspended.');
  end if;
  return new;
end $$;

-- The server writes pictures, so there is no caller to look at. The trigger names the owner's column.
create function private.refuse_suspended_owner() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  perform private.refuse(403, 'Your account is suspended.')
  from public.accounts where profile_id = (to_jsonb(new) ->> tg_argv[0])::uuid and suspended_because is not null;
  return new;
end $$;

-- The account that a moderator is about to change.
create function private.lock_account(person uuid) returns public.accounts
language plpgsql set search_path = '' as $$
declare
  account public.accounts;
begin
  perform private.require_moderator();
  perform private.refuse_own_case(person);
  select * into account from public.accounts where profile_id = person for update;
  if not found then
    perform private.refuse(404, 'User not found');
  end if;
  return account;
end $$;

create function private.require_reason(reason text) returns void
language sql set search_path = '' as $$
  select private.refuse(400, 'Give a reason of at most 500 characters')
  where (reason ~ '\S' and length(reason) <= 500) is not true;
$$;

create function public.suspend(person uuid, reason text, deletes_comments boolean default false) returns void
language plpgsql security definer set search_path = '' as $$
declare
  account public.accounts := private.lock_account(person);
begin
  if account.is_moderator then
    perform private.refuse(403, 'A moderator cannot be suspended. The operator must revoke the role first.');
  end if;
  perform private.require_reason(reason);

  update public.accounts set suspended_because = reason where profile_id = person;
  perform private.settle_videos(person);
  perform private.audit('suspend', person, reason);
  if deletes_comments then
    perform private.remove_comments(array(select id from public.comments where author_id = person));
    delete from public.stream_lines where author_id = person;
    update public.reports set outcome = 'taken down' where person_id = person and kind in ('comment', 'line') and outcome is null;
    perform private.audit('delete all comments', person);
  end if;

  if deletes_comments or reason is distinct from account.suspended_because then
    delete from public.notifications where recipient_id = person and kind in ('suspended', 'suspensionLifted');
    perform private.notify(
      person, 'suspended', facts => jsonb_build_object('reason', reason, 'deletesComments', deletes_comments is true)
    );
  end if;
end $$;

grant execute on function public.suspend to authenticated;

create function public.lift_suspension(person uuid) returns void
language plpgsql security definer set search_path = '' as $$
begin
  if (private.lock_account(person)).suspended_because is not null then
    update public.accounts set suspended_because = null where profile_id = person;
    perform private.settle_videos(person);
    perform private.audit('lift suspension', person);
    perform private.notify(person, 'suspensionLifted');
  end if;
end $$;

grant execute on function public.lift_suspension to authenticated;

-- Other people's replies stay, as they do when an account is deleted. True if any was removed.
create function private.remove_comments(ids uuid[]) returns boolean
language plpgsql set search_path = '' as $$
begin
  -- Locked, so that no reply joins a thread between its handing over and its deletion.
  perform from public.comments where id = any (ids) for update;
  perform private.hand_over_thread(comments) from public.comments where id = any (ids) and parent_id is null;
  delete from public.comments where id = any (ids);
  return found;
end $$;
