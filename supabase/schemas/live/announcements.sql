-- A Public stream with a time is in Coming Soon, and followers hear when it starts.

-- A creator may be an hour late.
create view private.announcements as
  select id as video_id, creator_id, publish_at as due_at from public.videos where announced
  union all
  select video_id, streams.creator_id, starts_at from public.streams join public.videos on id = video_id
  where started_at is null and starts_at > now() - interval '1 hour' and visibility = 'Public';

-- Followers are told the first time that it is both live and Public. Having been published then,
-- its recording is no news.
create function private.announce_stream(video uuid) returns void
language plpgsql set search_path = '' as $$
begin
  update public.videos set published_at = now() where id = video and visibility = 'Public' and published_at is null;
  if found then
    perform private.enqueue('notify_of_release', jsonb_build_object('videoId', video, 'after', '00000000-0000-0000-0000-000000000000'));
  end if;
end $$;

-- Listed, or a Public stream that is to be. Definer, since no policy admits the second.
create function private.is_public(video uuid) returns boolean
language sql stable security definer set search_path = '' as $$
  select exists (select from public.videos where id = video and visibility = 'Public' and private.can_find(videos, null));
$$;

grant execute on function private.is_public to authenticated;

-- A reminder of a stream is read later too, when the stream has become a video.
create function private.mark_live_reminder() returns trigger
language plpgsql set search_path = '' as $$
begin
  if exists (select from public.videos where id = new.video_id and status = 'streaming') then
    new.facts := '{"wentLive": true}';
  end if;
  return new;
end $$;
