-- Who is a moderator, and what every act of theirs checks first.

-- A suspended account is no moderator.
create view private.moderators as
  select profile_id from public.accounts where is_moderator and suspended_because is null;

-- Definer, since those columns of `accounts` are granted to no user.
create function private.is_moderator() returns boolean
language sql stable security definer set search_path = '' as $$
  select exists (select from public.accounts where profile_id = auth.uid() and is_moderator and suspended_because is null);
$$;

grant execute on function private.is_moderator to authenticated;

-- Every function for moderators starts with this, directly or through `lock_account` or `lock_report`.
create function private.require_moderator() returns void
language sql stable set search_path = '' as $$
  select private.refuse(403, 'Only a moderator can do that') where not private.is_moderator();
$$;

-- Locks and gives the account that the calling moderator is about to change.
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

-- Grants or revokes the role, for `marquee admin`. Gives the person's username.
create function private.set_moderator(address text, is_on boolean) returns text
language plpgsql set search_path = '' as $$
declare
  people uuid[] := array(select profile_id from public.accounts where lower(email) = lower(address));
begin
  if cardinality(people) = 0 then
    perform private.refuse(404, 'Nobody has signed up with that address.');
  elsif cardinality(people) > 1 then
    perform private.refuse(409, 'Several accounts have that address. Have each sign in, which brings it up to date.');
  -- Anyone can sign up with an address that is not theirs.
  elsif is_on and (select needs_verified_email and not email_verified from private.limits, public.accounts where profile_id = people[1]) then
    perform private.refuse(409, 'That address is not verified yet. Open the link that was sent to it.');
  end if;

  update public.accounts set is_moderator = is_on where profile_id = people[1] and is_moderator <> is_on;
  if found then
    perform private.audit(case when is_on then 'grant' else 'revoke' end, people[1]);
  end if;
  return (select username from public.profiles where id = people[1]);
end $$;

-- A moderator who can watch a video only in order to judge it is not in its audience, and cannot
-- comment, chat, like or save.
create function private.keep_moderator_out() returns trigger
language plpgsql security definer set search_path = '' as $$
declare
  video uuid;
begin
  if not private.is_moderator() then
    return new;
  elsif tg_table_name = 'comment_likes' then
    video := (select video_id from public.comments where id = new.comment_id);
  else
    video := new.video_id;
  end if;

  perform from public.videos
  where id = video and private.must_judge(videos, auth.uid()) and not private.is_in_audience(videos, auth.uid());
  if not found then
    return new;
  -- The player adds to History unasked, so that is dropped without an error.
  elsif to_jsonb(new) ->> 'kind' is distinct from 'watched' then
    perform private.refuse(403, 'You are watching this as a moderator, so you cannot take part.');
  end if;
  return null;
end $$;
