-- A comment stays with the audience that it was written for, even when its video is opened to more people.

create function private.restrict_comment() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  new.written_for := array(
    select unnest(private.restrictions_on(videos, new.author_id)) from public.videos where id = new.video_id
    union
    select unnest(written_for) from public.comments where id = new.parent_id
  );
  return new;
end $$;

-- A creator who comments on their own Unlisted video is preparing its release, so that comment is
-- not kept to Unlisted.
create function private.restrictions_on(video public.videos, author uuid) returns text[]
language sql immutable set search_path = '' as $$
  select array_remove(array[
    case when video.visibility = 'Unlisted' and author <> video.creator_id then 'Unlisted' end,
    case video.audience when 'buyers' then 'buyers' when 'members' then video.tier_id::text end
  ], null);
$$;

-- For someone who may watch the video: the restrictions that they do not meet. Nothing records who
-- had an Unlisted address, so once the video is Public nobody meets that one. Definer, to read
-- their purchases and memberships.
create function private.unmet_restrictions(video_id uuid, viewer uuid) returns text[]
language plpgsql stable security definer set search_path = '' as $$
declare
  video public.videos;
  unmet text[] := '{}';
begin
  select * into video from public.videos where id = video_id;
  if video.creator_id = viewer then
    return unmet;
  elsif video.visibility = 'Public' then
    unmet := '{Unlisted}';
  end if;
  if video.audience <> 'buyers' and not private.has_bought(viewer, video.id) then
    unmet := unmet || '{buyers}'::text[];
  end if;

  return unmet || array(
    select id::text from public.tiers
    where creator_id = video.creator_id and rank > all (
      select rank from public.tiers where id = video.tier_id
      union all
      select rank from private.held_tiers where fan_id = viewer and creator_id = video.creator_id
    )
  );
end $$;

-- The caller's unmet restrictions. Definer, so that nobody needs the right to ask about other people.
create function private.closed_to_me(video_id uuid) returns text[]
language sql stable security definer set search_path = '' as $$
  select private.unmet_restrictions(video_id, auth.uid());
$$;

grant execute on function private.closed_to_me to anon, authenticated;

-- A notification quotes its comment, and would be shown as soon as its recipient could watch the
-- video. So someone outside the comment's audience gets none.
create function private.drop_restricted_notification() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  perform from public.comments
  where id = new.comment_id and written_for <> '{}' and (
    not private.can_watch(video_id, new.recipient_id) or written_for && private.unmet_restrictions(video_id, new.recipient_id)
  );
  return case when not found then new end;
end $$;
