-- Who is watching a stream, and whose tokens no longer work.

-- Who has said in the last few seconds that they are watching.
create table private.stream_viewers (
  video_id uuid not null references public.streams on delete cascade,
  -- A keyed hash, as in `recent_views`.
  viewer_hash text not null,
  -- A hash of a visitor's network, or of the account.
  source_hash text not null,
  seen_at timestamptz not null default now(),
  primary key (video_id, viewer_hash)
);

alter table private.stream_viewers enable row level security;

-- The creator is not counted. `observe_streams` adds the rows up.
create function public.count_stream_viewer(video uuid, viewer_hash text, source_hash text, viewer_id uuid default null)
returns void
language sql security definer set search_path = '' as $$
  insert into private.stream_viewers (video_id, viewer_hash, source_hash)
  select video_id, count_stream_viewer.viewer_hash, count_stream_viewer.source_hash from public.streams
  where video_id = video and private.phase_of(streams) = 'live'
    and creator_id is distinct from viewer_id and private.can_watch(video, viewer_id)
  on conflict on constraint stream_viewers_pkey do update set seen_at = now();
$$;

grant execute on function public.count_stream_viewer to service_role;

-- Which of a stream's unexpired tokens to refuse: those of an earlier generation, and those of an
-- ended session.
create function public.get_recalled_tokens(video uuid) returns jsonb
language sql stable security definer set search_path = '' as $$
  select jsonb_build_object(
    'generation', coalesce((select token_generation from public.streams where video_id = video), 0),
    'endedSessions', array(select token_hash from private.ended_sessions where matters_until > now())
  );
$$;

grant execute on function public.get_recalled_tokens to service_role;
