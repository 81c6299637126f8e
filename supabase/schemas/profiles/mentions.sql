-- Which @mentions in a text are shown as links.

-- A mention is a link only if someone has that username, and there is no block between them and its author.
create function private.linked_mentions(body text, author uuid) returns text[]
language plpgsql stable set search_path = '' as $$
begin
  if strpos(body, '@') = 0 then
    return '{}';
  end if;
  return array(select distinct username from private.mentions_in(body) where not private.either_blocks(author, profile_id));
end $$;

-- Each @mention of someone who exists. `rich-text.server.ts` links them by the same rule.
create function private.mentions_in(body text) returns table (profile_id uuid, username text, place bigint)
language sql stable set search_path = '' as $$
  select profile_id, username, place
  from regexp_matches(body, '(?<![a-z0-9_@/])@([a-z0-9_]{3,30})(?![a-z0-9_@]|\.[a-z0-9_])', 'gi')
    with ordinality mention (parts, place)
  join public.usernames on username = lower(parts[1]);
$$;

-- It takes an id and not a text, which would let anyone ask who has blocked whom. Definer, to read
-- the blocks.
create function public.get_video_mentions(video_id uuid) returns text[]
language sql stable security definer set search_path = '' as $$
  select private.linked_mentions(concat_ws(' ', title, description, private.paid_description_of(videos)), creator_id)
  from public.videos where id = video_id and private.can_find(videos);
$$;

grant execute on function public.get_video_mentions to anon, authenticated;

-- As `get_video_mentions`, for a profile's description. Definer, to read the blocks.
create function public.get_profile_mentions(person uuid) returns text[]
language sql stable security definer set search_path = '' as $$
  select private.linked_mentions(description, id) from public.profiles where id = person;
$$;

grant execute on function public.get_profile_mentions to anon, authenticated;
