-- Watch time, as players report it. No viewer can claim more than could have been played at double speed.

-- How much real time each viewer's reports have used up. A row has no effect after half a minute.
create unlogged table private.watch_clocks (
  -- A keyed hash of the video and the viewer.
  viewer_hash text primary key,
  used_until timestamptz not null
);

alter table private.watch_clocks enable row level security;

-- Gives the seconds that counted. The server calls it on the viewer's behalf, so it is that viewer
-- who must be able to watch.
create function public.record_watch_time(
  video_id uuid, viewer_hash text, seconds double precision, viewer_id uuid default null
) returns double precision
language plpgsql security definer set search_path = '' as $$
declare
  top_speed constant int := 2;
  -- Twice the time between a player's reports, so that a late one loses nothing.
  earliest constant timestamptz := now() - interval '30 seconds';
  creator uuid := (select creator_id from public.videos where id = video_id and private.can_watch(id, viewer_id));
  since timestamptz;
  counted double precision;
begin
  if creator is null or creator = viewer_id then
    return 0;
  end if;

  insert into private.watch_clocks as clock values (viewer_hash, earliest)
  on conflict on constraint watch_clocks_pkey do update set used_until = greatest(clock.used_until, earliest)
  returning used_until into since;

  counted := least(seconds, top_speed * extract(epoch from now() - since));
  if counted <= 0 then
    return 0;
  end if;

  update private.watch_clocks clock set used_until = since + make_interval(secs => counted / top_speed)
  where clock.viewer_hash = record_watch_time.viewer_hash;
  insert into private.stat_events (creator_id, video_id, watch_seconds) values (creator, video_id, counted);
  return counted;
end $$;

grant execute on function public.record_watch_time to service_role;
