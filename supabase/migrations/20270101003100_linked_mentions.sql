-- An @mention is a link only if someone has that username, and no block parts them from its author.

create function private.linked_mentions(body text, author uuid) returns text[]
language plpgsql stable set search_path = '' as $$
begin
  if strpos(body, '@') = 0 then
    return '{}';
  end if;
  return array(select distinct username from private.mentions_in(body) where not private.are_parted(author, profile_id));
end $$;

-- These two take no text of the caller's, which would let anyone ask who has blocked whom.
-- Definer, to read the blocks.
create function public.get_video_mentions(video_id uuid) returns text[]
language sql stable security definer set search_path = '' as $$
  select private.linked_mentions(concat_ws(' ', title, description, private.paid_description_of(videos)), creator_id)
  from public.videos where id = video_id and private.can_find(videos);
$$;

create function public.get_profile_mentions(person uuid) returns text[]
language sql stable security definer set search_path = '' as $$
  select private.linked_mentions(description, id) from public.profiles where id = person;
$$;

grant execute on function public.get_video_mentions, public.get_profile_mentions to anon, authenticated;

create or replace function private.shown_comment_json(comment public.comments) returns jsonb
language plpgsql stable set search_path = '' as $$
declare
  -- On its own, this call is planned once a transaction. Inside the query, it would be each time.
  plain constant jsonb := private.comment_json(comment);
  counts constant jsonb := private.shown_counts(comment);
  mentioned constant text[] := private.linked_mentions(comment.body, comment.author_id);
begin
  return plain || jsonb_build_object(
    'isPinned', comment.is_pinned,
    'isForEarlierAudience', comment.written_for <> '{}' and comment.written_for && private.unmet_restrictions(comment.video_id, null),
    'isByCreator', comment.author_id = comment.creator_id,
    'isByMember', private.is_member(comment.author_id, comment.creator_id),
    'isLiked', exists (select from public.comment_likes where comment_id = comment.id and profile_id = auth.uid()),
    'counts', counts,
    'mentioned', mentioned
  );
end $$;
