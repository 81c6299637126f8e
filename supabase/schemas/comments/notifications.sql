-- The first ten people whom a text @mentions.
create function private.mentioned_in(body text) returns setof uuid
language sql stable set search_path = '' as $$
  select profile_id from private.mentions_in(body) group by profile_id order by min(place) limit 10;
$$;

create function private.notify_of_comment() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  perform private.notify(author_id, 'reply', new.video_id, new.id, new.author_id) from public.comments
  where id in (new.reply_to_id, new.parent_id);
  perform private.notify(person, 'mention', new.video_id, new.id, new.author_id)
  from private.mentioned_in(new.body) person;
  perform private.notify(new.creator_id, 'comment', new.video_id, new.id, new.author_id);
  return null;
end $$;

-- Each @mention of someone who exists. `rich-text.server.ts` links them by the same rule.
create function private.mentions_in(body text) returns table (profile_id uuid, username text, place bigint)
language sql stable set search_path = '' as $$
  select profile_id, username, place
  from regexp_matches(body, '(?<![a-z0-9_@/])@([a-z0-9_]{3,30})(?![a-z0-9_@]|\.[a-z0-9_])', 'gi')
    with ordinality mention (parts, place)
  join public.usernames on username = lower(parts[1]);
$$;
