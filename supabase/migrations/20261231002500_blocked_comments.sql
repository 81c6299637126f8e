-- A blocked person's comments are hidden from the blocker, and an @mention across a block is plain text.

-- Those whom the viewer has blocked. Definer, because a visitor may not read `blocks` at all.
create function private.blocked_ids() returns setof uuid
language plpgsql stable security definer rows 10 set search_path = '' as $$
begin
  if auth.uid() is not null then
    return query select blocked_id from public.blocks where blocker_id = auth.uid();
  end if;
end $$;

grant execute on function private.blocked_ids to authenticated;

create policy "Nobody reads the comments of someone whom they block" on public.comments as restrictive
  for select to authenticated using (author_id not in (select private.blocked_ids()));

-- Definer, so that a creator can still delete a comment that their block hides from them.
create or replace function public.delete_comment(comment_id uuid) returns void
language plpgsql security definer set search_path = '' as $$
begin
  delete from public.comments where id = comment_id and auth.uid() in (author_id, creator_id);
  if not found then
    perform private.find_comment(comment_id);
    perform private.refuse(403, 'Only its author or the creator can delete a comment');
  end if;
end $$;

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

create trigger unpin_blocked after insert on public.blocks for each row execute function private.unpin_blocked();

update public.comments set is_pinned = false
where is_pinned and (creator_id, author_id) in (select blocker_id, blocked_id from public.blocks);

-- Each @mention of someone who exists. `rich-text.server.ts` links them by the same rule.
create function private.mentions_in(body text) returns table (profile_id uuid, username text, place bigint)
language sql stable set search_path = '' as $$
  select profile_id, username, place
  from regexp_matches(body, '(?<![a-z0-9_@/])@([a-z0-9_]{3,30})(?![a-z0-9_@]|\.[a-z0-9_])', 'gi')
    with ordinality mention (parts, place)
  join public.usernames on username = lower(parts[1]);
$$;

-- The first ten people whom a text @mentions.
create or replace function private.mentioned_in(body text) returns setof uuid
language sql stable set search_path = '' as $$
  select profile_id from private.mentions_in(body) group by profile_id order by min(place) limit 10;
$$;

-- What is kept from the caller among a video's comments, worked out once for a whole page.
create type private.comment_filter as (viewer uuid, blocked uuid[], unmet text[]);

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

create or replace function private.shown_comment_json(comment public.comments) returns jsonb
language plpgsql stable set search_path = '' as $$
declare
  -- On its own, this call is planned once a transaction. Inside the query, it would be each time.
  plain constant jsonb := private.comment_json(comment);
  counts constant jsonb := private.shown_counts(comment);
  unlinked text[] := '{}';
begin
  if strpos(comment.body, '@') > 0 then
    unlinked := array(
      select username from private.mentions_in(comment.body) where private.are_parted(comment.author_id, profile_id)
    );
  end if;
  return plain || jsonb_build_object(
    'isPinned', comment.is_pinned,
    'isForEarlierAudience', comment.written_for <> '{}' and comment.written_for && private.unmet_restrictions(comment.video_id, null),
    'isByCreator', comment.author_id = comment.creator_id,
    'isByMember', private.is_member(comment.author_id, comment.creator_id),
    'isLiked', exists (select from public.comment_likes where comment_id = comment.id and profile_id = auth.uid()),
    'counts', counts,
    'unlinked', unlinked
  );
end $$;

create or replace function public.list_comments(
  video_id uuid,
  page_size int,
  before_time timestamptz default 'infinity',
  before_id uuid default 'ffffffff-ffff-ffff-ffff-ffffffffffff'
) returns jsonb
language sql stable security definer set search_path = '' as $$
  select to_jsonb(array(
    select private.comment_json(comments) from public.comments
    where comments.video_id = list_comments.video_id
      and private.can_watch(list_comments.video_id)
      and (created_at, id) < (before_time, before_id)
      and private.is_shown(comments, (select private.comment_filter_for(list_comments.video_id)))
    order by created_at desc, id desc
    limit least(page_size, 101)
  ));
$$;

drop function private.replies_json, private.thread_json;

-- Twenty replies, oldest first, from `place` ({createdAt, id}) on, with the places of the pages
-- either side. A place within the first page gives all of that page.
create function private.replies_json(thread_id uuid, place jsonb, hiding private.comment_filter) returns jsonb
language plpgsql stable strict set search_path = '' as $$
declare
  size constant int := 20;
  from_time timestamptz := place ->> 'createdAt';
  from_id uuid := place ->> 'id';
  earlier jsonb;
  replies jsonb[];
begin
  select jsonb_build_object('createdAt', created_at, 'id', id) into earlier from public.comments
  where parent_id = thread_id and (created_at, id) < (from_time, from_id) and private.is_shown(comments, hiding)
  order by created_at desc, id desc offset size - 1 limit 1;
  if not found then
    from_time := '-infinity';
    from_id := thread_id;
  end if;

  replies := array(
    select private.shown_comment_json(comments) from public.comments
    where parent_id = thread_id and (created_at, id) >= (from_time, from_id) and private.is_shown(comments, hiding)
    order by created_at, id limit size + 1
  );
  return jsonb_build_object('items', replies[:size], 'earlier', earlier, 'later', replies[size + 1]);
end $$;

create function private.has_shown_replies(thread_id uuid, hiding private.comment_filter) returns boolean
language sql stable set search_path = '' as $$
  select exists (select from public.comments where parent_id = thread_id and private.is_shown(comments, hiding));
$$;

-- A thread that a blocked person began keeps its place for the sake of others' replies, without its first comment.
create function private.thread_json(comment public.comments, opened jsonb, hiding private.comment_filter) returns jsonb
language plpgsql stable set search_path = '' as $$
declare
  head jsonb;
begin
  if comment.author_id = any (hiding.blocked) then
    head := jsonb_build_object(
      'isHidden', true, 'id', comment.id, 'createdAt', comment.created_at, 'counts', private.shown_counts(comment)
    );
  else
    head := private.shown_comment_json(comment);
  end if;
  return head || jsonb_build_object('replies', private.replies_json(comment.id, opened -> comment.id::text, hiding));
end $$;

-- All that the watch page shows of comments. The first page leads with the linked comment's thread
-- and the pinned one. `opened` maps each thread whose replies are wanted to a place among them.
-- Definer, to reach the counts, and the comments of an Unlisted video by its id.
create or replace function public.get_comment_section(
  video_id uuid,
  page_size int,
  before_time timestamptz default 'infinity',
  before_id uuid default 'ffffffff-ffff-ffff-ffff-ffffffffffff',
  linked_id uuid default null,
  opened jsonb default '{}'
) returns jsonb
language plpgsql stable security definer set search_path = '' as $$
declare
  hiding private.comment_filter;
  video public.videos;
  linked public.comments;
  featured uuid[];
begin
  select * into video from public.videos where id = video_id and private.can_watch(id);
  if not found then
    return null;
  end if;

  hiding := private.comment_filter_for(video.id);

  featured := array(select id from public.comments where comments.video_id = video.id and is_pinned and private.is_shown(comments, hiding));
  select * into linked from public.comments where comments.video_id = video.id and id = linked_id and private.is_shown(comments, hiding);
  if found then
    featured := coalesce(linked.parent_id, linked.id) || featured;
    opened := jsonb_build_object(featured[1], jsonb_build_object('createdAt', linked.created_at, 'id', linked.id))
      || opened;
  end if;

  return jsonb_build_object(
    'isOn', video.allows_comments,
    'count', (select comments from private.comment_counts(video.id)) - private.count_hidden(video.id, null, hiding),
    'linkedThreadId', coalesce(linked.parent_id, linked.id),
    'featured', array(
      select private.thread_json(comments, opened, hiding) from public.comments
      where id = any (featured) and before_time = 'infinity' and private.is_for_viewer(comments, hiding)
      order by array_position(featured, id)
    ),
    'threads', array(
      select private.thread_json(comments, opened, hiding) from public.comments
      where comments.video_id = video.id and parent_id is null and id <> all (featured)
        and (created_at, id) < (before_time, before_id)
        and private.is_for_viewer(comments, hiding) and (author_id <> all (hiding.blocked) or private.has_shown_replies(id, hiding))
      order by created_at desc, id desc
      limit least(page_size, 101)
    )
  );
end $$;

create or replace function private.inbox_comment_json(comment public.comments) returns jsonb
language sql stable set search_path = '' as $$
  select private.shown_comment_json(comment) || jsonb_build_object(
    'video', jsonb_build_object(
      'id', video.id,
      'title', video.title,
      'durationSeconds', video.duration_seconds,
      'allowsComments', video.allows_comments
    ),
    'inReplyTo', (
      select left(body, 200) from public.comments
      where id = comment.reply_to_id and author_id not in (select private.blocked_ids())
    ),
    'answers', array(
      select private.shown_comment_json(comments) from public.comments
      where reply_to_id = comment.id and author_id = creator_id
      order by created_at desc, id desc limit 3
    )
  )
  from public.videos video where video.id = comment.video_id;
$$;

-- Each branch has its own index. Definer, to reach the counts.
create or replace function public.list_comment_inbox(
  only_unanswered boolean,
  page_size int,
  before_time timestamptz default 'infinity',
  before_id uuid default 'ffffffff-ffff-ffff-ffff-ffffffffffff'
) returns jsonb
language sql stable security definer set search_path = '' as $$
  select to_jsonb(case when only_unanswered then array(
    select private.inbox_comment_json(comments) from public.comments
    where creator_id = (select auth.uid()) and awaits_answer and (created_at, id) < (before_time, before_id)
      and author_id not in (select private.blocked_ids())
    order by created_at desc, id desc
    limit least(page_size, 101)
  ) else array(
    select private.inbox_comment_json(comments) from public.comments
    where creator_id = (select auth.uid()) and (parent_id is null or author_id <> creator_id)
      and (created_at, id) < (before_time, before_id)
      and author_id not in (select private.blocked_ids())
    order by created_at desc, id desc
    limit least(page_size, 101)
  ) end);
$$;
