create function private.is_early(stream public.streams) returns boolean
language sql stable set search_path = '' as $$
  select stream.started_at is null and (stream.starts_at > now()) is true;
$$;

create function private.is_previewing(stream public.streams) returns boolean
language sql stable set search_path = '' as $$
  select stream.started_at is null and (stream.seen_at > now() - interval '5 seconds') is true;
$$;

-- MediaMTX records from the moment of admission, whether or not a worker sees it.
create function private.note_early_publisher() returns trigger
language plpgsql set search_path = '' as $$
begin
  update public.streams set previewed_at = now() where video_id = new.video_id and private.is_early(streams);
  return null;
end $$;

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
      -- An app that came after the preview has its own playlist and its own take, and loses none of
      -- either. The second is the margin that the worker adds to a period.
      greatest(last_end, case when was_previewing then now() else connected_at - interval '1 second' end),
      visibility, audience, tier_id, price, was_previewing
    from public.videos, (select max(ended_at) as last_end from private.stream_periods where video_id = video) earlier
    where id = video;
    update private.stream_periods set is_preview = true where video_id = video;
  end if;
  perform private.announce_stream(video);
end $$;

-- Go Live. Safe to repeat.
create function public.start_own_stream(video uuid) returns void
language plpgsql security definer set search_path = '' as $$
declare
  stream public.streams;
  bar text;
begin
  -- The video first, as the worker locks them.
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

-- Whether MediaMTX may still be serving something that this viewer is not to see.
create function private.is_playlist_closed_to(viewer uuid, video public.videos) returns boolean
language sql stable set search_path = '' as $$
  select exists (select from private.periods_closed_to(viewer, video) where is_in_playlist) or (
    viewer is distinct from video.creator_id
    and exists (select from private.stream_periods where video_id = video.id and is_preview and is_in_playlist)
  );
$$;

-- A preview that is over is of no use, so it keeps no room on MediaMTX's disk.
create function private.discard_previews(sending uuid[]) returns void
language plpgsql set search_path = '' as $$
declare
  stream public.streams;
begin
  for stream in
    select * from public.streams
    where started_at is null and seen_at is not null and not private.is_previewing(streams) and video_id <> all (sending)
    for no key update skip locked
  loop
    update public.streams set seen_at = null, bytes = 0 where video_id = stream.video_id;
    perform private.enqueue('discard_recording', jsonb_build_object('videoId', stream.video_id, 'before', stream.seen_at));
  end loop;
end $$;
