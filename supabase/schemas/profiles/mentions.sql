-- An @mention is a link only if someone has that username, and no block parts them from its author.

create function private.linked_mentions(body text, author uuid) returns text[]
language plpgsql stable set search_path = '' as $$
begin
  if strpos(body, '@') = 0 then
    return '{}';
  end if;
  return array(select distinct username from private.mentions_in(body) where not private.either_blocks(author, profile_id));
end $$;

-- These two take no text of the caller's, which would let anyone ask who has blocked whom.
-- Definer, to read the blocks.
create function public.get_video_mentions(video_id uuid) returns text[]
language sql stable security definer set search_path = '' as $$
  select private.linked_mentions(concat_ws(' ', title, description, private.paid_description_of(videos)), creator_id)
  from public.videos where id = video_id and private.can_find(videos);
$$;

grant execute on function public.get_video_mentions to anon, authenticated;

create function public.get_profile_mentions(person uuid) returns text[]
language sql stable security definer set search_path = '' as $$
  select private.linked_mentions(description, id) from public.profiles where id = person;
$$;

grant execute on function public.get_profile_mentions to anon, authenticated;
