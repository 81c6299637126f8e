-- Written by `npm run migration` from supabase/schemas.
SET local check_function_bodies = off;

CREATE OR REPLACE FUNCTION private.check_follow()
  RETURNS TRIGGER
  LANGUAGE plpgsql
  SECURITY DEFINER
  SET search_path TO ''
  AS $function$
begin
  -- Two at once must not both count on the last place.
  perform from public.accounts where profile_id = new.follower_id for no key update;
  if new.creator_id = new.follower_id then
    perform private.refuse(400, 'You cannot subscribe to yourself');
  elsif not exists (select from public.profiles where id = new.creator_id) then
    perform private.refuse(404, 'User not found');
  -- The Following feed reads an index once for each creator, so their number is capped.
  elsif (select count(*) from public.follows where follower_id = new.follower_id and creator_id <> new.creator_id) >= 2000 then
    perform private.refuse(400, 'You can subscribe to at most 2,000 creators');
  end if;
  new.video_id := (select id from public.videos where id = new.video_id and creator_id = new.creator_id);
  return new;
end $function$;

CREATE OR REPLACE FUNCTION private.notify_of_outcome()
  RETURNS TRIGGER
  LANGUAGE plpgsql
  SECURITY DEFINER
  SET search_path TO ''
  AS $function$
begin
  perform private.notify(
    new.reporter_id, 'reportDecided', facts => jsonb_build_object('kind', new.kind, 'isUpheld', new.outcome = 'taken down')
  );
  -- Withdraw the unread notifications of moderators who have no report left to decide.
  delete from public.notifications using private.moderators
  where recipient_id = profile_id and kind = 'newReport' and read_at is null
    and not exists (select from public.reports where (outcome is null) = true and private.is_to_decide(reports, profile_id));
  return null;
end $function$;

CREATE OR REPLACE FUNCTION private.observe_source (
  source      private.stream_source,
  max_seconds double precision
)
  RETURNS boolean
  LANGUAGE plpgsql
  SET search_path TO ''
  AS $function$
declare
  stream public.streams;
  publisher private.publishers;
  bar text;
begin
  -- Lock the video before the stream, as a deletion does, to avoid a deadlock.
  perform from public.videos where id = source.video_id for no key update;
  select * into stream from public.streams where video_id = source.video_id for no key update;
  select * into publisher from private.publishers where connection_id = source.connection_id and video_id = source.video_id;
  if not found then
    return false;
  end if;

  bar := coalesce(private.bar_to_streaming(stream), case
    when extract(epoch from now() - stream.started_at) >= max_seconds then 'It has reached the greatest length for a video.'
  end);
  if bar is not null and stream.started_at is not null then
    perform private.cut_off_stream(source.video_id, bar);
    return false;
  elsif coalesce(bar, source.problem) is not null then
    perform private.note_refusal(source.video_id, coalesce(bar, source.problem));
    delete from private.publishers where connection_id = source.connection_id;
    return false;
  end if;

  -- A connection can stay open for a while after its network has gone.
  if source.bytes > publisher.bytes then
    perform private.count_arrival(publisher, source);
    if not private.is_early(stream) then
      perform private.start_stream(source.video_id, publisher.admitted_at);
    end if;
  end if;
  return true;
end $function$;

CREATE OR REPLACE FUNCTION private.observe_streams (
  sources     jsonb,
  max_seconds double precision
)
  RETURNS uuid[]
  LANGUAGE plpgsql
  SET search_path TO ''
  AS $function$
declare
  arriving constant private.stream_source[] := array(
    select source from jsonb_populate_recordset(null::private.stream_source, sources) source
  );
  sending constant uuid[] := array(select video_id from unnest(arriving));
  unwanted uuid[];
begin
  -- Every worker reports. One at a time is enough.
  if not pg_try_advisory_xact_lock(hashtextextended('observe_streams', 0)) then
    return '{}';
  end if;

  unwanted := array(select connection_id from unnest(arriving) source where not private.observe_source(source, max_seconds));
  if sources is not null then
    perform private.explain_absences(sending);
    perform private.discard_previews(sending);
    delete from private.publishers where coalesce(seen_at, admitted_at) < now() - interval '1 minute' and video_id <> all (sending);
  end if;

  -- There is no use in waiting for an app that would be turned away.
  perform private.cut_off_stream(video_id, coalesce(bar, 'Nothing came from your streaming app for 5 minutes.'))
  from (
    select video_id, private.bar_to_streaming(streams) as bar, private.deadline_of(streams) as deadline from public.streams
    where started_at is not null and ended_at is null and private.phase_of(streams) = 'interrupted'
  ) interrupted
  where bar is not null or deadline < now();

  delete from private.stream_viewers where seen_at < now() - interval '25 seconds';
  update public.streams stream set viewers = watching
  from public.streams other, lateral (
    -- Home ranks streams by this count, and a script could pose as many browsers, so each source is capped.
    select coalesce(sum(least(browsers, 10)), 0) as watching
    from (select count(*) as browsers from private.stream_viewers where video_id = other.video_id group by source_hash) each_source
  ) counted
  where other.started_at is not null and other.ended_at is null and stream.video_id = other.video_id and stream.viewers <> watching;
  return unwanted;
end $function$;

CREATE OR REPLACE FUNCTION private.refuse_suspended()
  RETURNS TRIGGER
  LANGUAGE plpgsql
  SECURITY DEFINER
  SET search_path TO ''
  AS $function$
begin
  -- The lock makes a suspension wait for a write that is under way, so that it covers that write too.
  if (select suspended_because is not null from public.accounts where profile_id = auth.uid() for key share) then
    perform private.refuse(403, 'Your account is suspended.');
  end if;
  return new;
end $function$;

CREATE OR REPLACE FUNCTION private.start_stream (
  video        uuid,
  connected_at timestamp with time zone
)
  RETURNS void
  LANGUAGE plpgsql
  SET search_path TO ''
  AS $function$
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
end $function$;

CREATE OR REPLACE FUNCTION private.stream_chat_json (
  video public.videos
)
  RETURNS jsonb
  LANGUAGE sql
  STABLE
  SET search_path TO ''
  AS $function$
  select jsonb_build_object(
    'topic', private.stream_topic(video),
    'readAt', floor(extract(epoch from now()) * 1000),
    -- For the page to leave out of what is broadcast.
    'blockedIds', array(select blocked_id from public.blocks where blocker_id = auth.uid() limit 1000),
    -- A page is 50 lines. The extra one tells the client that there are earlier ones.
    'lines', public.list_stream_lines(video.id, 51)
  );
$function$;

CREATE OR REPLACE FUNCTION private.videos_json (
  page private.placed_video[]
)
  RETURNS json
  LANGUAGE plpgsql
  STABLE
  SET search_path TO ''
  SET plan_cache_mode TO 'force_generic_plan'
  AS $function$
begin
  return to_json(array(
    select json_build_object(
      'id', video.id,
      'place', place,
      'title', title,
      'description', description,
      'visibility', visibility,
      'status', status,
      'audience', audience,
      'isOffSale', audience = 'buyers' and price is null,
      -- The viewer that its pass names, if it is paid or a moderator is judging it. Null if it is locked.
      'viewerId', case
        when (audience <> 'everyone' or (visibility = 'Private' and video.creator_id <> auth.uid())) and private.can_watch(video.id)
        then auth.uid()
      end,
      'durationSeconds', duration_seconds,
      'accessKey', access_key,
      'createdAt', created_at,
      'publishedAt', published_at,
      'publishAt', publish_at,
      'views', coalesce((select views from public.video_stats where video_id = video.id), 0),
      'creator', (select private.profile_json(profiles) from public.profiles where id = video.creator_id),
      'thumbnails', coalesce(
        (
          select json_agg(json_build_object('width', width, 'height', height, 'publicPath', public_path) order by width)
          from public.video_files where video_id = video.id and kind = 'thumbnail' and visibility = 'Public'
          having every(public_path is not null)
        ),
        private.files_json(video.id, 'thumbnail')::json
      )
    )
    from unnest(page) with ordinality item (id, place, number) join public.videos video using (id)
    order by number
  ));
end $function$;

CREATE OR REPLACE FUNCTION public.admit_publisher (
  video      uuid,
  key        text,
  connection uuid
)
  RETURNS text
  LANGUAGE plpgsql
  SECURITY DEFINER
  SET search_path TO ''
  AS $function$
declare
  stream public.streams;
  cause text;
begin
  select * into stream from public.streams where video_id = video for no key update;
  if not found then
    return 'There is no such stream.';
  end if;

  if stream.ended_at is null and stream.key_hash is distinct from private.hash(key) then
    cause := 'Its stream key is wrong, or has been replaced.';
    -- Any viewer knows the path and could try a wrong key, so a creator whose app is sending is not told.
    perform private.note_refusal(video, cause)
    where not exists (select from private.publishers where video_id = video and seen_at > now() - interval '3 seconds');
    return cause;
  end if;

  cause := private.bar_to_streaming(stream);
  if cause is null then
    insert into private.publishers (connection_id, video_id) values (connection, video) on conflict do nothing;
  else
    perform private.note_refusal(video, cause);
  end if;
  return cause;
end $function$;

CREATE OR REPLACE FUNCTION public.begin_email_change (
  person          uuid,
  new_email       text,
  other_spellings text[] DEFAULT '{}'::text[]
)
  RETURNS void
  LANGUAGE plpgsql
  SECURITY DEFINER
  SET search_path TO ''
  AS $function$
declare
  wanted constant bytea := private.hash(lower(new_email));
begin
  -- A suspended account's address is barred, so nobody may move away from one or on to one.
  if not private.is_in_good_standing(person) then
    perform private.refuse(403, 'Your account is suspended.');
  elsif exists (
    select from private.deleted_accounts, unnest(other_spellings || new_email) spelling
    where barred_email_hash = private.hash(lower(spelling))
  ) then
    perform private.refuse(403, 'This email address belonged to a suspended account.');
  end if;

  update private.email_changes set is_called_off = true where profile_id = person;
  insert into private.email_changes (profile_id, email_hash) values (person, wanted)
  on conflict (profile_id, email_hash) do update set is_called_off = false, asked_at = now();
end $function$;

CREATE OR REPLACE FUNCTION public.begin_stream (
  title       text,
  visibility  public.visibility,
  audience    public.audience          DEFAULT 'everyone'::public.audience,
  tier_id     uuid                     DEFAULT NULL::uuid,
  price       integer                  DEFAULT NULL::integer,
  starts_at   timestamp with time zone DEFAULT NULL::timestamp WITH time zone,
  starts_zone text                     DEFAULT NULL::text
)
  RETURNS jsonb
  LANGUAGE plpgsql
  SECURITY DEFINER
  SET search_path TO ''
  AS $function$
#variable_conflict use_variable
declare
  video uuid;
begin
  insert into public.videos (creator_id, title, status, is_stream) values (auth.uid(), title, 'streaming', true)
  returning id into video;
  insert into public.streams (video_id, creator_id) values (video, auth.uid());

  -- Set by updates, since the triggers that check publishing, charging and the time fire on update.
  update public.videos set visibility = visibility, audience = audience, tier_id = tier_id, price = price where id = video;
  update public.streams set starts_at = starts_at, starts_zone = starts_zone where video_id = video;
  return jsonb_build_object('videoId', video, 'key', public.replace_stream_key(video));
end $function$;

CREATE OR REPLACE FUNCTION public.create_invitation (
  note text
)
  RETURNS text
  LANGUAGE plpgsql
  SECURITY DEFINER
  SET search_path TO ''
  AS $function$
begin
  perform private.require_moderator();
  if note is null or length(note) > 100 then
    perform private.refuse(400, 'The note must be at most 100 characters');
  -- The moderators' screen lists them all on one page.
  elsif (select count(*) from public.invitations where expires_at > now()) >= 200 then
    perform private.refuse(409, '200 invitations are waiting, which is the limit. Revoke one to make room.');
  end if;
  return private.invite(note);
end $function$;

CREATE OR REPLACE FUNCTION public.end_own_stream (
  video uuid
)
  RETURNS void
  LANGUAGE plpgsql
  SECURITY DEFINER
  SET search_path TO ''
  AS $function$
begin
  -- Lock the video before the stream, as the worker does, to avoid a deadlock.
  perform from public.videos where id = video and creator_id = auth.uid() for no key update;
  if (private.lock_own_stream(video)).started_at is null then
    perform private.refuse(409, 'This stream has not started. To call it off, delete it.');
  end if;
  perform private.end_stream(video);
end $function$;

CREATE OR REPLACE FUNCTION public.get_messages (
  chat_id    uuid,
  page_size  integer,
  before_seq integer DEFAULT NULL::integer,
  after_seq  integer DEFAULT NULL::integer
)
  RETURNS jsonb
  LANGUAGE plpgsql
  STABLE
  SET search_path TO ''
  AS $function$
declare
  -- Worked out first: under row-level security, arithmetic in the query would not bound the index scan.
  size bigint := least(page_size, 100);
  newest int := (select last_seq from public.chats where id = chat_id);
  low bigint := coalesce(after_seq, least(before_seq - 1, newest) - size);
  high bigint := low + size;
begin
  if newest is null then
    return null;
  end if;
  return jsonb_build_object(
    'chat', public.get_chat(chat_id),
    'messages', to_jsonb(array(
      select private.message_json(messages) from public.messages
      where messages.chat_id = get_messages.chat_id and seq > low and seq <= high
      order by seq
    ))
  );
end $function$;

CREATE OR REPLACE FUNCTION public.list_videos (
  page_size   integer,
  before_rank bigint              DEFAULT '9223372036854775807'::bigint,
  before_id   uuid                DEFAULT 'ffffffff-ffff-ffff-ffff-ffffffffffff'::uuid,
  sort        public.feed_order   DEFAULT 'newest'::public.feed_order,
  length      public.video_length DEFAULT NULL::public.video_length,
  creator     uuid                DEFAULT NULL::uuid,
  topic       text                DEFAULT NULL::text,
  followed    boolean             DEFAULT false
)
  RETURNS json
  LANGUAGE plpgsql
  STABLE
  SECURITY DEFINER
  SET search_path TO ''
  AS $function$
declare
  ranked text := format(
    'select video_id, %1$I as place from public.listings where (%1$I, video_id) < ($2, $3)', sort
  ) || concat(
    case when sort = 'trending' then ' and trending > 0' end,
    case when length is not null then ' and length = $4' end,
    case when creator is not null then ' and creator_id = $5' end,
    case when topic is not null then ' and video_id = any (array(
      select video_id from public.video_topics where topic = $6 order by newest desc, video_id desc limit 1000
    ))' end
  );
  best constant text := ' order by place desc, video_id desc limit ';
  page private.placed_video[];
begin
  if followed then
    -- Rank the followed creators by their best video. A page of N can only come from the first N of them.
    ranked := format(
      'select video.* from (
        select followed.creator_id
        from (select creator_id from public.follows where follower_id = (select auth.uid())) followed,
          lateral (%1$s and creator_id = followed.creator_id %2$s 1) top
        %2$s $1
      ) leading_creator, lateral (%1$s and creator_id = leading_creator.creator_id %2$s $1) video',
      ranked, best
    );
  end if;

  execute format('select array(select page::private.placed_video from (%s %s $1) page)', ranked, best)
  into page using least(page_size, 101), before_rank, before_id, length, creator, private.topic_of(topic);
  return private.videos_json(page);
end $function$;

CREATE OR REPLACE FUNCTION public.open_own_stream (
  video uuid
)
  RETURNS void
  LANGUAGE plpgsql
  SECURITY DEFINER
  SET search_path TO ''
  AS $function$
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
end $function$;

CREATE OR REPLACE FUNCTION public.search_people (
  query     text,
  page_size integer
)
  RETURNS jsonb
  LANGUAGE plpgsql
  STABLE
  SECURITY DEFINER
  SET search_path TO ''
  SET enable_seqscan TO 'off'
  SET enable_hashjoin TO 'off'
  SET enable_mergejoin TO 'off'
  SET plan_cache_mode TO 'force_generic_plan'
  SET jit TO 'off'
  AS $function$
declare
  wanted text := regexp_replace(private.search_fold(query), '^\s*@?|\s+$', '', 'g');
  -- In a name, the only punctuation that separates words is a hyphen between two letters.
  terms_wanted tsquery := private.phrases_query(array(
    select regexp_replace(phrase, '([[:alnum:]])-(?=[[:alnum:]])', '\1 ', 'g') from regexp_split_to_table(wanted, '\s+') phrase
  ));
begin
  return to_jsonb(array(
    with candidates (id, username, name) as (
      -- Exact matches are fetched apart, so that a thousand near ones cannot crowd them out.
      select profile_id, username, name from private.people_index
      where profile_id = (select id from public.profiles where username = wanted)
      union (select profile_id, username, name from private.people_index where name = wanted limit 100)
      union (select profile_id, username, name from private.people_index where terms @@ terms_wanted limit 899)
    )
    select (select private.profile_json(profiles) from public.profiles where id = candidates.id)
    from candidates
    order by
      username = wanted desc,
      name = wanted desc,
      starts_with(username, wanted) or starts_with(name, wanted) desc,
      strpos(name, ' ' || wanted) > 0 desc,
      length(name),
      username
    limit least(page_size, 100)
  ));
end $function$;

CREATE OR REPLACE FUNCTION public.start_own_stream (
  video uuid
)
  RETURNS void
  LANGUAGE plpgsql
  SECURITY DEFINER
  SET search_path TO ''
  AS $function$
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
end $function$;
