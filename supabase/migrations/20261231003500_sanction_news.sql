-- Whoever a moderator acts against is told why, and is told when it is undone.

create or replace function private.take_down_video(video uuid, reason text) returns void
language plpgsql set search_path = '' as $$
declare
  creator uuid;
begin
  perform private.withhold_videos(array[video]);
  update public.videos set taken_down_because = reason where id = video and taken_down_because is distinct from reason
  returning creator_id into creator;
  if found then
    delete from public.notifications where video_id = video and kind in ('videoTakenDown', 'videoRestored');
    perform private.notify(creator, 'videoTakenDown', video);
  end if;
end $$;

create or replace function public.restore_video(video uuid) returns void
language plpgsql security definer set search_path = '' as $$
declare
  creator uuid;
begin
  perform private.require_moderator();
  perform private.refuse_own_case(creator_id) from public.videos where id = video;
  update public.videos set taken_down_because = null where id = video and taken_down_because is not null
  returning creator_id into creator;
  if found then
    perform private.settle_videos(creator);
    delete from public.notifications where video_id = video and kind = 'videoTakenDown';
    perform private.notify(creator, 'videoRestored', video);
    perform private.audit('restore video', creator);
  end if;
end $$;

-- A creator's library. Each word of the query must be somewhere in the title or the description.
-- It reads only their videos, so it needs no text index. Definer, to call `fold`.
create or replace function public.list_own_videos(
  page_size int,
  before_time timestamptz default 'infinity',
  before_id uuid default 'ffffffff-ffff-ffff-ffff-ffffffffffff',
  query text default ''
) returns jsonb
language plpgsql stable security definer set search_path = '' as $$
declare
  -- LIKE patterns, in which the query's own wildcards are plain text.
  patterns text[] := array(
    select '%' || regexp_replace(word[1], '[\\%_]', '\\\&', 'g') || '%'
    from regexp_matches(private.fold(left(query, 200)), '\S+', 'g') word
  );
begin
  return to_jsonb(array(
    select private.video_json(videos) || jsonb_build_object('isTakenDown', taken_down_because is not null)
    from public.videos
    where creator_id = (select auth.uid()) and (created_at, id) < (before_time, before_id)
      and (patterns = '{}' or private.fold(title || ' ' || description) like all (patterns))
    order by created_at desc, id desc
    limit least(page_size, 101)
  ));
end $$;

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

create or replace function public.suspend(person uuid, reason text, deletes_comments boolean default false) returns void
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

create or replace function public.lift_suspension(person uuid) returns void
language plpgsql security definer set search_path = '' as $$
begin
  if (private.lock_account(person)).suspended_because is not null then
    update public.accounts set suspended_because = null where profile_id = person;
    perform private.settle_videos(person);
    perform private.audit('lift suspension', person);
    perform private.notify(person, 'suspensionLifted');
  end if;
end $$;

create function private.notify_of_quota() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  delete from public.notifications where recipient_id = new.profile_id and kind = 'quotaChanged';
  perform private.notify(
    new.profile_id, 'quotaChanged', facts => jsonb_build_object('bytes', coalesce(new.quota_bytes, user_quota_bytes))
  )
  from private.limits;
  return null;
end $$;

create trigger notify_of_quota after update of quota_bytes on public.accounts
  for each row when (new.quota_bytes is distinct from old.quota_bytes) execute function private.notify_of_quota();
