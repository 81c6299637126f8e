-- A stream starts when its app first sends, or, if that is before its time, when the time comes or
-- its creator presses Go Live. The functions that creators call are definers: they write what
-- nobody may write directly.

-- Go Live. Safe to repeat.
create function public.start_own_stream(video uuid) returns void
language plpgsql security definer set search_path = '' as $$
declare
  stream public.streams;
  bar text;
begin
  -- Lock the video before the stream, as the worker does, to avoid a deadlock.
  perform from public.videos where id = video and creator_id = auth.uid() for no key update;
  stream := private.lock_own_stream(video);
  if stream.started_at is not null and stream.ended_at is null then
    return;
  end if;

  bar := coalesce(private.bar_to_streaming(stream), case
    when not private.is_previewing(stream) then 'Nothing is coming from your streaming app. Start it, and then press Go Live.'
  end);
  if bar is not null then
    perform private.refuse(409, bar);
  end if;
  perform private.start_stream(video, stream.previewed_at);
end $$;

grant execute on function public.start_own_stream to authenticated;

-- `connected_at` is when the app that is now sending was admitted. Safe to repeat.
create function private.start_stream(video uuid, connected_at timestamptz) returns void
language plpgsql set search_path = '' as $$
declare
  stream public.streams;
  was_previewing boolean;
begin
  update public.streams set started_at = now(), seen_at = now(), bytes = case when previewed_at is null then bytes else 0 end
  where video_id = video and started_at is null
  returning * into stream;

  if stream.previewed_at is not null then
    was_previewing := connected_at <= stream.previewed_at;
    insert into private.stream_periods (video_id, began_at, ended_at, visibility, audience, tier_id, price, is_in_playlist)
    select video, coalesce(last_end, '-infinity'),
      -- An app that connected after the preview has its own playlist and recording, so the preview
      -- ends before it came. The worker adds a margin of a second to each period, so that is taken off.
      greatest(last_end, case when was_previewing then now() else connected_at - interval '1 second' end),
      visibility, audience, tier_id, price, was_previewing
    from public.videos, (select max(ended_at) as last_end from private.stream_periods where video_id = video) earlier
    where id = video;
    update private.stream_periods set is_preview = true where video_id = video;
  end if;
  perform private.announce_stream(video);
end $$;

-- Go Public, for a stream that is under way and has never been Public. What came before becomes a
-- rehearsal, whatever its audience was, and is left out of the recording.
create function public.open_own_stream(video uuid) returns void
language plpgsql security definer set search_path = '' as $$
declare
  stream public.streams;
begin
  -- Lock the video before the stream, as the worker does, to avoid a deadlock.
  perform from public.videos where id = video and creator_id = auth.uid() for no key update;
  stream := private.lock_own_stream(video);
  if stream.started_at is null or stream.ended_at is not null then
    perform private.refuse(409, 'This stream is not under way.');
  end if;
  update public.videos set visibility = 'Public' where id = video and visibility <> 'Public' and published_at is null;
  if not found then
    perform private.refuse(409, 'This stream has been Public already. Change its visibility under Edit.');
  end if;
  update private.stream_periods set is_rehearsal = true where video_id = video and is_closed;
end $$;

grant execute on function public.open_own_stream to authenticated;

-- Followers are notified the first time that it is both live and Public. That counts as its
-- publication, so they are not notified again of its recording.
create function private.announce_stream(video uuid) returns void
language plpgsql set search_path = '' as $$
begin
  update public.videos set published_at = now() where id = video and visibility = 'Public' and published_at is null;
  if found then
    perform private.enqueue('notify_of_release', jsonb_build_object('videoId', video, 'after', '00000000-0000-0000-0000-000000000000'));
  end if;
end $$;

-- Notes that the reminder was of a stream going live, since it may be read after the stream has
-- become a video.
create function private.mark_live_reminder() returns trigger
language plpgsql set search_path = '' as $$
begin
  if exists (select from public.videos where id = new.video_id and status = 'streaming') then
    new.facts := '{"wentLive": true}';
  end if;
  return new;
end $$;
