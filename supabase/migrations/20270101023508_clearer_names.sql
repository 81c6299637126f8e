-- Written by `npm run migration` from supabase/schemas.
SET local check_function_bodies = off;

DROP POLICY "Nobody reads the other side's place across a block" ON "public"."chat_members";

DROP TRIGGER "part" ON "public"."blocks";

DROP TRIGGER "keep_apart" ON "public"."chats";

DROP TRIGGER "keep_apart" ON "public"."comment_likes";

DROP TRIGGER "keep_apart" ON "public"."comments";

DROP TRIGGER "keep_apart" ON "public"."follows";

DROP TRIGGER "keep_apart" ON "public"."marks";

DROP TRIGGER "keep_apart" ON "public"."messages";

DROP TRIGGER "drop_parted_notification" ON "public"."notifications";

DROP FUNCTION "private"."are_parted"(uuid, uuid);

DROP FUNCTION "private"."drop_parted_notification"();

DROP FUNCTION "private"."is_parted_chat"(uuid);

DROP FUNCTION "private"."keep_apart"();

DROP FUNCTION "private"."part"();

DROP FUNCTION "private"."refuse_if_parted"(uuid, uuid, text);

DROP FUNCTION "public"."get_plan_offer"(uuid, uuid);

CREATE OR REPLACE FUNCTION private.apply_block()
  RETURNS TRIGGER
  LANGUAGE plpgsql
  SECURITY DEFINER
  SET search_path TO ''
  AS $function$
declare
  pair uuid[] := array[least(new.blocker_id, new.blocked_id), greatest(new.blocker_id, new.blocked_id)];
  chat public.chats;
begin
  if new.blocker_id = new.blocked_id then
    perform private.refuse(400, 'You cannot block yourself');
  elsif not exists (select from public.profiles where id = new.blocked_id) then
    perform private.refuse(404, 'User not found');
  end if;

  -- A follow takes the same lock, so none can slip in.
  perform from public.accounts where profile_id = any (pair) order by profile_id for no key update;
  delete from public.follows where (follower_id, creator_id) in ((pair[1], pair[2]), (pair[2], pair[1]));
  delete from public.notifications where (recipient_id, actor_id) in ((pair[1], pair[2]), (pair[2], pair[1]));

  select * into chat from public.chats
  where least(user_id, influencer_id) = pair[1] and greatest(user_id, influencer_id) = pair[2] for no key update;
  update public.chat_members set mailed_seq = chat.last_seq, unmailed_since = null where chat_id = chat.id;
  return new;
end $function$;

CREATE OR REPLACE FUNCTION private.check_stream_line()
  RETURNS TRIGGER
  LANGUAGE plpgsql
  SECURITY DEFINER
  SET search_path TO ''
  AS $function$
declare
  stream public.streams;
  wait int;
begin
  select * into stream from public.streams where video_id = new.video_id and private.can_watch(video_id, new.author_id);
  if not found then
    perform private.refuse(404, 'Content not found');
  elsif stream.ended_at is not null then
    perform private.refuse(409, 'The stream has ended, and its chat with it.');
  end if;
  perform private.refuse_if_blocked(new.author_id, stream.creator_id, 'chat on a stream by');

  -- Counted apart from the lines, so that deleting one's last does not shorten the wait.
  if stream.slow_seconds > 0 and new.author_id <> stream.creator_id then
    wait := public.count_attempt(concat_ws(' ', 'slow mode', new.video_id, new.author_id, stream.slow_seconds), 1, stream.slow_seconds);
  end if;
  if wait > 0 then
    raise exception using errcode = 'PT429', detail = wait, message = format('Slow mode is on. Try again in %s s.', wait);
  end if;
  return new;
end $function$;

CREATE OR REPLACE FUNCTION private.drop_blocked_notification()
  RETURNS TRIGGER
  LANGUAGE plpgsql
  SECURITY DEFINER
  SET search_path TO ''
  AS $function$
begin
  return case when not private.either_blocks(new.recipient_id, new.actor_id) then new end;
end $function$;

CREATE OR REPLACE FUNCTION private.either_blocks (
  one   uuid,
  other uuid
)
  RETURNS boolean
  LANGUAGE plpgsql
  STABLE
  SET search_path TO ''
  AS $function$
begin
  return exists (select from public.blocks where (blocker_id, blocked_id) in ((one, other), (other, one)));
end $function$;

CREATE OR REPLACE FUNCTION private.honour_blocks()
  RETURNS TRIGGER
  LANGUAGE plpgsql
  SECURITY DEFINER
  SET search_path TO ''
  AS $function$
begin
  case tg_table_name
  when 'chats' then
    perform private.refuse_if_blocked(new.user_id, new.influencer_id, 'message');
  when 'messages' then
    perform private.refuse_if_blocked(new.sender_id, profile_id, 'message')
    from public.chat_members where chat_id = new.chat_id and profile_id <> new.sender_id;
  when 'follows' then
    perform private.refuse_if_blocked(new.follower_id, new.creator_id, 'subscribe to');
  when 'comments' then
    perform private.refuse_if_blocked(new.author_id, new.creator_id, 'comment on videos by');
    perform private.refuse_if_blocked(new.author_id, author_id, 'reply to')
    from public.comments where id in (new.reply_to_id, new.parent_id);
  when 'marks' then
    perform private.refuse_if_blocked(new.profile_id, creator_id, 'like videos by')
    from public.videos where id = new.video_id;
  when 'comment_likes' then
    perform private.refuse_if_blocked(new.profile_id, author_id, 'like comments by')
    from public.comments where id = new.comment_id;
  end case;
  return null;
end $function$;

CREATE OR REPLACE FUNCTION private.is_blocked_chat (
  chat_id uuid
)
  RETURNS boolean
  LANGUAGE plpgsql
  STABLE
  SECURITY DEFINER
  SET search_path TO ''
  AS $function$
begin
  return exists (select from public.chats where id = chat_id and private.either_blocks(user_id, influencer_id));
end $function$;

CREATE OR REPLACE FUNCTION private.linked_mentions (
  body   text,
  author uuid
)
  RETURNS text[]
  LANGUAGE plpgsql
  STABLE
  SET search_path TO ''
  AS $function$
begin
  if strpos(body, '@') = 0 then
    return '{}';
  end if;
  return array(select distinct username from private.mentions_in(body) where not private.either_blocks(author, profile_id));
end $function$;

CREATE OR REPLACE FUNCTION private.may_deal (
  fan     uuid,
  creator uuid
)
  RETURNS boolean
  LANGUAGE sql
  STABLE
  SET search_path TO ''
  AS $function$
  select private.is_in_good_standing(fan) and private.is_in_good_standing(creator) and not private.either_blocks(fan, creator);
$function$;

CREATE OR REPLACE FUNCTION private.message_json (
  message public.messages
)
  RETURNS jsonb
  LANGUAGE plpgsql
  STABLE
  SET search_path TO ''
  AS $function$
begin
  return jsonb_build_object(
    '_id', message.id,
    'chatId', message.chat_id,
    'seq', message.seq,
    'senderId', coalesce(message.sender_id, '00000000-0000-0000-0000-000000000000'),
    'clientId', message.client_id,
    'messageText', message.body,
    'timestamp', to_char(message.created_at at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'),
    'readStatus', exists (
      select from public.chat_members
      where chat_id = message.chat_id and profile_id <> message.sender_id and read_seq >= message.seq
        and (row_security_active('public.chat_members') or not private.is_blocked_chat(chat_id))
    )
  );
end $function$;

CREATE OR REPLACE FUNCTION private.notify_of_processing()
  RETURNS TRIGGER
  LANGUAGE plpgsql
  SECURITY DEFINER
  SET search_path TO ''
  AS $function$
begin
  -- A retry makes the earlier failure old news.
  delete from public.notifications where video_id = new.id and kind = 'videoFailed';
  if new.status = 'failed' then
    perform private.notify(new.creator_id, 'videoFailed', new.id);
  -- One that has a duration was ready before, and has only had a rendition made again.
  -- One that is taken down or being deleted is ready for nobody.
  elsif new.status = 'ready' and old.duration_seconds is null
    and new.taken_down_because is null and new.deletion_asked_at is null then
    perform private.notify(new.creator_id, 'videoReady', new.id);
  end if;
  return null;
end $function$;

CREATE OR REPLACE FUNCTION private.refuse_if_blocked (
  actor uuid,
  other uuid,
  act   text
)
  RETURNS void
  LANGUAGE plpgsql
  SET search_path TO ''
  AS $function$
begin
  if exists (select from public.blocks where blocker_id = actor and blocked_id = other) then
    perform private.refuse(403, format('You cannot %s someone whom you have blocked. Unblock them in Settings.', act));
  elsif private.either_blocks(actor, other) then
    perform private.refuse(403, format('You cannot %s this person.', act));
  end if;
end $function$;

CREATE OR REPLACE FUNCTION private.require_bookable (
  terms public.availability,
  fan   uuid
)
  RETURNS void
  LANGUAGE plpgsql
  SET search_path TO ''
  AS $function$
begin
  if private.takes_calls(terms) is not true then
    perform private.refuse(409, 'This creator is not taking calls.');
  elsif fan = terms.creator_id then
    perform private.refuse(400, 'You cannot book a call with yourself');
  elsif not private.is_in_good_standing(fan) then
    perform private.refuse(403, 'Your account is suspended.');
  end if;
  perform private.refuse_if_blocked(fan, terms.creator_id, 'book a call with');
  if terms.is_for_members and not private.is_member(fan, terms.creator_id) then
    perform private.refuse(403, 'This creator takes calls from members only.');
  end if;
end $function$;

CREATE OR REPLACE FUNCTION private.require_deal (
  creator uuid
)
  RETURNS void
  LANGUAGE plpgsql
  SET search_path TO ''
  AS $function$
begin
  if creator = auth.uid() then
    perform private.refuse(400, 'You cannot pay yourself');
  elsif not private.is_in_good_standing(auth.uid()) then
    perform private.refuse(403, 'Your account is suspended.');
  elsif not private.can_be_paid(creator) then
    perform private.refuse(409, 'This creator is not taking payments at the moment.');
  end if;
  perform private.refuse_if_blocked(auth.uid(), creator, 'pay');
end $function$;

CREATE OR REPLACE FUNCTION public.allows_typing (
  chat_id uuid
)
  RETURNS boolean
  LANGUAGE plpgsql
  STABLE
  SECURITY DEFINER
  SET search_path TO ''
  AS $function$
begin
  return exists (
    select from public.chats
    join public.accounts one on one.profile_id = user_id
    join public.accounts other on other.profile_id = influencer_id
    where id = chat_id and auth.uid() in (user_id, influencer_id)
      and not private.either_blocks(user_id, influencer_id)
      and one.suspended_because is null and other.suspended_because is null
      and not private.has_ended_listener(user_id) and not private.has_ended_listener(influencer_id)
  );
end $function$;

CREATE OR REPLACE FUNCTION public.get_change_offer (
  membership uuid,
  tier       uuid DEFAULT NULL::uuid
)
  RETURNS jsonb
  LANGUAGE plpgsql
  SECURITY DEFINER
  SET search_path TO ''
  AS $function$
declare
  own public.memberships;
  wanted record;
begin
  select * into own from public.memberships where id = membership and fan_id = auth.uid();
  if not found then
    perform private.refuse(404, 'Membership not found');
  end if;
  perform private.require_deal(own.creator_id);

  select name, coalesce(tier_price, price) as price into wanted
  from public.tiers left join private.held_tiers held on held.tier_id = id and membership_id = membership
  where id = coalesce(tier, own.tier_id) and tiers.creator_id = own.creator_id and ended_at is null
    and (tier is null or not is_archived or tier_price is not null);
  if not found then
    perform private.refuse(404, 'That tier is no longer offered.');
  end if;
  return private.offer_json(own.creator_id, wanted.name, wanted.price);
end $function$;

REVOKE ALL ON FUNCTION "public"."get_change_offer"(uuid, uuid) FROM PUBLIC, "anon", "service_role";

CREATE OR REPLACE FUNCTION public.list_members (
  page_size   integer,
  before_time timestamp with time zone DEFAULT 'infinity'::timestamp WITH time zone,
  before_id   uuid                     DEFAULT 'ffffffff-ffff-ffff-ffff-ffffffffffff'::uuid
)
  RETURNS jsonb
  LANGUAGE sql
  STABLE
  SECURITY DEFINER
  SET search_path TO ''
  AS $function$
  select to_jsonb(array(
    select private.membership_json(memberships) || jsonb_build_object('email', (
      select email from public.shared_emails consent join public.accounts on profile_id = consent.fan_id
      where consent.fan_id = page.fan_id and consent.creator_id = auth.uid() and not private.either_blocks(consent.fan_id, auth.uid())
    ))
    from (
      select id, fan_id, created_at from private.shown_memberships
      where creator_id = auth.uid() and fan_id is not null and (created_at, id) < (before_time, before_id)
      order by created_at desc, id desc limit least(page_size, 501)
    ) page join public.memberships using (id)
    order by page.created_at desc, id desc
  ));
$function$;

CREATE OR REPLACE FUNCTION public.mark_chat_read (
  chat_id   uuid,
  up_to_seq integer
)
  RETURNS void
  LANGUAGE plpgsql
  SECURITY DEFINER
  SET search_path TO ''
  AS $function$
declare
  me uuid := auth.uid();
  chat public.chats := private.lock_own_chat(chat_id);
  seq int := least(up_to_seq, chat.last_seq);
begin
  update public.chat_members member set read_seq = seq
  where member.chat_id = chat.id and profile_id = me and read_seq < seq;
  if found then
    perform private.recount_unread(chat.id, me);
    perform private.tell(person, 'chatRead', jsonb_build_object('chatId', chat.id, 'userId', me, 'seq', seq))
    from unnest(array[chat.user_id, chat.influencer_id]) person
    where person = me or (person is not null and not private.either_blocks(me, person));
  end if;
end $function$;

CREATE TRIGGER apply_block
  BEFORE INSERT ON public.blocks
  FOR EACH ROW
  EXECUTE FUNCTION private.apply_block();

CREATE TRIGGER honour_blocks
  AFTER INSERT ON public.chats
  FOR EACH ROW
  EXECUTE FUNCTION private.honour_blocks();

CREATE TRIGGER honour_blocks
  AFTER INSERT ON public.comment_likes
  FOR EACH ROW
  EXECUTE FUNCTION private.honour_blocks();

CREATE TRIGGER honour_blocks
  AFTER INSERT OR UPDATE OF body ON public.comments
  FOR EACH ROW
  EXECUTE FUNCTION private.honour_blocks();

CREATE TRIGGER honour_blocks
  AFTER INSERT ON public.follows
  FOR EACH ROW
  EXECUTE FUNCTION private.honour_blocks();

CREATE TRIGGER honour_blocks
  AFTER INSERT ON public.marks
  FOR EACH ROW
  WHEN ((new.kind = 'liked'::public.mark_kind))
  EXECUTE FUNCTION private.honour_blocks();

CREATE TRIGGER honour_blocks
  AFTER INSERT ON public.messages
  FOR EACH ROW
  EXECUTE FUNCTION private.honour_blocks();

CREATE TRIGGER drop_blocked_notification
  BEFORE INSERT ON public.notifications
  FOR EACH ROW
  WHEN ((new.actor_id IS NOT NULL))
  EXECUTE FUNCTION private.drop_blocked_notification();

CREATE POLICY "Nobody reads the other side's place across a block" ON "public"."chat_members"
  AS RESTRICTIVE
  FOR SELECT
  TO "authenticated"
  USING (((profile_id = ( SELECT auth.uid() AS uid)) OR (NOT private.is_blocked_chat(chat_id))));

REVOKE ALL ON FUNCTION "private"."apply_block"() FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."apply_block"() FROM "postgres";

GRANT EXECUTE ON FUNCTION "private"."apply_block"() TO "postgres";

REVOKE ALL ON FUNCTION "private"."drop_blocked_notification"() FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."drop_blocked_notification"() FROM "postgres";

GRANT EXECUTE ON FUNCTION "private"."drop_blocked_notification"() TO "postgres";

REVOKE ALL ON FUNCTION "private"."either_blocks"(uuid, uuid) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."either_blocks"(uuid, uuid) FROM "postgres";

GRANT EXECUTE ON FUNCTION "private"."either_blocks"(uuid, uuid) TO "postgres";

REVOKE ALL ON FUNCTION "private"."honour_blocks"() FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."honour_blocks"() FROM "postgres";

GRANT EXECUTE ON FUNCTION "private"."honour_blocks"() TO "postgres";

REVOKE ALL ON FUNCTION "private"."is_blocked_chat"(uuid) FROM PUBLIC;

GRANT EXECUTE ON FUNCTION "private"."is_blocked_chat"(uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "private"."is_blocked_chat"(uuid) FROM "postgres";

GRANT EXECUTE ON FUNCTION "private"."is_blocked_chat"(uuid) TO "postgres";

REVOKE ALL ON FUNCTION "private"."refuse_if_blocked"(uuid, uuid, text) FROM PUBLIC;

REVOKE ALL ON FUNCTION "private"."refuse_if_blocked"(uuid, uuid, text) FROM "postgres";

GRANT EXECUTE ON FUNCTION "private"."refuse_if_blocked"(uuid, uuid, text) TO "postgres";

GRANT EXECUTE ON FUNCTION "public"."get_change_offer"(uuid, uuid) TO "authenticated";

REVOKE ALL ON FUNCTION "public"."get_change_offer"(uuid, uuid) FROM "postgres";

GRANT EXECUTE ON FUNCTION "public"."get_change_offer"(uuid, uuid) TO "postgres";
