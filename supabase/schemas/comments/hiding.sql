-- A blocked person's comments are hidden from the blocker, and an @mention across a block is plain text.

-- What is kept from the caller among a video's comments, worked out once for a whole page.
create type private.comment_filter as (viewer uuid, blocked uuid[], unmet text[]);

-- Those whom the viewer has blocked. Definer, because a visitor may not read `blocks` at all.
create function private.blocked_ids() returns setof uuid
language plpgsql stable security definer rows 10 set search_path = '' as $$
begin
  if auth.uid() is not null then
    return query select blocked_id from public.blocks where blocker_id = auth.uid();
  end if;
end $$;

grant execute on function private.blocked_ids to authenticated;

-- All that one person wrote under the caller's videos. Definer, for the same reason.
create function public.delete_comments_by(person uuid) returns void
language sql security definer set search_path = '' as $$
  delete from public.comments where author_id = person and creator_id = auth.uid();
$$;

grant execute on function public.delete_comments_by to authenticated;

-- The creator could no longer see it to unpin it.
create function private.unpin_blocked() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  update public.comments set is_pinned = false where is_pinned and author_id = new.blocked_id and creator_id = new.blocker_id;
  return null;
end $$;

create function private.comment_filter_for(video_id uuid) returns private.comment_filter
language plpgsql stable set search_path = '' as $$
begin
  return (auth.uid(), array(select private.blocked_ids()), case
    when exists (select from public.comments where comments.video_id = comment_filter_for.video_id and written_for <> '{}')
    then private.closed_to_me(video_id) else '{}'
  end);
end $$;

create function private.is_for_viewer(comment public.comments, hiding private.comment_filter) returns boolean
language sql immutable set search_path = '' as $$
  select not comment.written_for && hiding.unmet or comment.author_id is not distinct from hiding.viewer;
$$;

create function private.is_shown(comment public.comments, hiding private.comment_filter) returns boolean
language sql immutable set search_path = '' as $$
  select comment.author_id <> all (hiding.blocked) and private.is_for_viewer(comment, hiding);
$$;

-- Of a video's comments, or of one thread's replies.
create function private.count_hidden(video uuid, thread uuid, hiding private.comment_filter) returns bigint
language plpgsql stable set search_path = '' as $$
begin
  if hiding.blocked = '{}' and hiding.unmet = '{}' then
    return 0;
  elsif thread is not null then
    return (select count(*) from public.comments where parent_id = thread and not private.is_shown(comments, hiding));
  end if;
  return (
    select count(*) from public.comments
    where video_id = video and (author_id = any (hiding.blocked) or written_for <> '{}') and not private.is_shown(comments, hiding)
  );
end $$;

-- A comment's likes, and those of its replies that the viewer is shown.
create function private.shown_counts(comment public.comments) returns jsonb
language plpgsql stable set search_path = '' as $$
declare
  counts record;
begin
  select * into counts from private.comment_counts(comment.id);
  if counts.comments > 0 then
    counts.comments := counts.comments - private.count_hidden(comment.video_id, comment.id, private.comment_filter_for(comment.video_id));
  end if;
  return to_jsonb(counts);
end $$;

create function private.has_shown_replies(thread_id uuid, hiding private.comment_filter) returns boolean
language sql stable set search_path = '' as $$
  select exists (select from public.comments where parent_id = thread_id and private.is_shown(comments, hiding));
$$;
