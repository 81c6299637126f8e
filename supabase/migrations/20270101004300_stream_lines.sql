-- A line has a client id, as a message has, and the chat can be read back to its start.
alter table public.stream_lines add column client_id text check (length(client_id) between 1 and 100);

create or replace function private.stream_line_json(line public.stream_lines) returns jsonb
language sql stable set search_path = '' as $$
  select jsonb_build_object(
    'id', line.id,
    'clientId', line.client_id,
    'body', line.body,
    'sentAt', floor(extract(epoch from line.created_at) * 1000),
    'author', jsonb_build_object('id', profiles.id, 'username', username, 'fullName', full_name),
    'isByMember', private.is_member(line.author_id, creator_id)
  )
  from public.profiles, public.streams where profiles.id = line.author_id and video_id = line.video_id;
$$;

-- A repeat stores nothing, is not held by slow mode, and gives the first line. Other words under the
-- same id are a new line: the Back button brings back a form that was sent.
-- Definer, to give the line as viewers get it. The table's triggers decide who may write.
create function public.send_stream_line(video uuid, body text, client_id text default null) returns jsonb
language plpgsql security definer set search_path = '' as $$
#variable_conflict use_variable
declare
  line public.stream_lines;
begin
  perform pg_advisory_xact_lock(hashtextextended('stream lines of ' || auth.uid(), 0));
  select * into line from public.stream_lines sent
  where sent.author_id = auth.uid() and sent.video_id = video and sent.client_id = client_id and sent.body = body;
  if not found then
    insert into public.stream_lines (video_id, body, client_id) values (video, body, client_id) returning * into line;
  end if;
  return private.stream_line_json(line);
end $$;

grant execute on function public.send_stream_line to authenticated;

-- Newest first. A viewer gets the lines of those periods whose audience they are in.
create function public.list_stream_lines(
  video uuid,
  page_size int,
  before_time timestamptz default 'infinity',
  before_id uuid default 'ffffffff-ffff-ffff-ffff-ffffffffffff'
) returns jsonb
language sql stable security definer set search_path = '' as $$
  with closed as (
    select coalesce(range_agg(tstzrange(began_at, ended_at, '[]')), '{}') as times
    from public.videos, private.periods_closed_to(auth.uid(), videos) where videos.id = video
  )
  select to_jsonb(array(
    select private.stream_line_json(line)
    from (
      select line from public.stream_lines line
      where video_id = video and (select private.can_watch(video)) and (created_at, id) < (before_time, before_id)
        and author_id not in (select blocked_id from public.blocks where blocker_id = auth.uid())
        and (author_id = auth.uid() or not created_at <@ (select times from closed))
      order by created_at desc, id desc limit least(page_size, 101)
    ) newest
    order by (line).created_at desc, (line).id desc
  ));
$$;

grant execute on function public.list_stream_lines to anon, authenticated;

create or replace function private.stream_chat_json(video public.videos) returns jsonb
language sql stable set search_path = '' as $$
  select jsonb_build_object(
    'topic', private.stream_topic(video),
    'readAt', floor(extract(epoch from now()) * 1000),
    -- For the page to leave out of what is broadcast.
    'blockedIds', array(select blocked_id from public.blocks where blocker_id = auth.uid() limit 1000),
    -- One more than a page shows that there are earlier ones.
    'lines', public.list_stream_lines(video.id, 51)
  );
$$;
