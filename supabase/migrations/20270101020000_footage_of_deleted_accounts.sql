-- A reported video also outlasts its creator's account, until the verdict and for 30 days at most.

create function private.hold_for_verdict(video public.videos) returns void
language plpgsql set search_path = '' as $$
begin
  perform private.end_stream(video_id, 'You deleted it.') from public.streams where video_id = video.id and ended_at is null;
  update public.videos set
    deletion_asked_at = coalesce(deletion_asked_at, now()), visibility = 'Private', publish_at = null,
    -- So that neither a restoration nor the end of a suspension publishes it again.
    withheld_visibility = case when withheld_visibility is not null then 'Private'::public.visibility end
  where id = video.id;
end $$;

create or replace function private.delay_deletion() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  if not private.is_evidence(old) then
    return old;
  end if;
  perform private.hold_for_verdict(old);
  return null;
end $$;

-- Moves a closed account's reported videos to a placeholder profile, which nobody can sign in to or look
-- up. So the person's own profile, and all else that hangs on it, need not wait for the verdict.
create function private.set_evidence_aside(person uuid) returns void
language plpgsql set search_path = '' as $$
declare
  held uuid[] := array(
    select id from public.videos
    where creator_id = person and id in (select video_id from public.reports where outcome is null)
      and private.is_evidence(videos)
  );
  placeholder uuid := gen_random_uuid();
begin
  if cardinality(held) = 0 then
    return;
  end if;

  insert into public.profiles (id, firebase_uid, username, full_name)
  values (placeholder, 'deleted-' || placeholder, 'deleted_' || right(placeholder::text, 12), 'Deleted account');
  delete from public.usernames where profile_id = placeholder;
  delete from private.people_index where profile_id = placeholder;

  perform private.hold_for_verdict(videos) from public.videos where id = any (held);
  delete from public.comments where video_id = any (held);
  update public.videos set creator_id = placeholder, audience = 'everyone', tier_id = null, price = null where id = any (held);
  update public.originals set creator_id = placeholder where video_id = any (held);
  update public.streams set creator_id = placeholder where video_id = any (held);
end $$;

-- Removes a batch of a closed account's rows, what others can see first. True if more remain.
create or replace function private.erase_some(person uuid) returns boolean
language plpgsql set search_path = '' as $$
declare
  batch constant int := 1000;
begin
  if private.withdraw_some(person) or private.erase_some_comments(person, batch) then
    return true;
  end if;

  update public.messages set sender_id = null
  where id in (select id from public.messages where sender_id = person limit batch);
  if found then return true; end if;

  delete from public.follows
  where creator_id = person and follower_id in (select follower_id from public.follows where creator_id = person limit batch);
  if found then return true; end if;

  delete from public.notifications where id in (select id from public.notifications where actor_id = person limit batch);
  if found then return true; end if;

  perform private.set_evidence_aside(person);
  -- Fewer, since each takes its comments and marks along.
  delete from public.videos where id in (select id from public.videos where creator_id = person limit 50);
  if found then return true; end if;

  delete from public.profiles where id = person;
  return false;
end $$;

-- Run daily.
create or replace function private.finish_deletions() returns void
language sql set search_path = '' as $$
  delete from public.videos where deletion_asked_at is not null and not private.is_evidence(videos);
  delete from public.profiles
  where firebase_uid = 'deleted-' || id and not exists (select from public.videos where creator_id = profiles.id);
$$;

-- Every list pages the same way: the rows before a (time, id), newest first.
create or replace function public.list_profiles(
  page_size int,
  before_time timestamptz default 'infinity',
  before_id uuid default 'ffffffff-ffff-ffff-ffff-ffffffffffff'
) returns jsonb
language sql stable set search_path = '' as $$
  select to_jsonb(array(
    select private.profile_json(profiles) from public.profiles
    where (created_at, id) < (before_time, before_id) and firebase_uid <> 'deleted-' || id
    order by created_at desc, id desc
    limit least(page_size, 101)
  ));
$$;
