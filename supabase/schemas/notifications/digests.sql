-- Email about unread messages and notifications. Only the worker uses these.

-- Those who have left something unread and unmailed for ten minutes.
create view private.due_for_mail as
  select profile_id from public.chat_members where unmailed_since <= now() - interval '10 minutes'
  union
  select recipient_id from private.shown_notifications
  where read_at is null and not is_mailed and created_at <= now() - interval '10 minutes';

-- Run every minute. One mail covers all that is unread, so the next is at least ten minutes off.
create function private.enqueue_digests() returns void
language sql set search_path = '' as $$
  select private.enqueue('mail_digest', jsonb_build_object('profileId', profile_id), max_attempts => 10)
  from private.due_for_mail
  -- A job that waits to try again keeps its back-off.
  where not private.is_enqueued('mail_digest', jsonb_build_object('profileId', profile_id));
$$;

-- All that someone has neither read nor been mailed. `email` is null if they are to get no mail.
-- The whole is null if nothing is due, as when they have read it while the job waited.
create function private.digest_of(recipient uuid) returns jsonb
language sql stable set search_path = '' as $$
  select jsonb_build_object(
    'email', (
      select email from public.accounts left join public.notification_settings using (profile_id)
      where profile_id = recipient and email_verified and wants_email is not false
    ),
    'chats', to_jsonb(array(
      select jsonb_build_object(
        'id', member.chat_id, 'count', unread.count, 'seq', newest.seq, 'text', left(newest.body, 300),
        'sender', (select full_name from public.profiles where id = newest.sender_id)
      )
      from public.chat_members member
        cross join lateral (
          select count(*), max(seq) as seq from public.messages
          where chat_id = member.chat_id and sender_id <> recipient and seq > greatest(read_seq, mailed_seq)
        ) unread
        join public.messages newest on newest.chat_id = member.chat_id and newest.seq = unread.seq
      where profile_id = recipient and unread_count > 0
      order by active_at desc
    )),
    'notifications', to_jsonb(array(
      select private.notification_json(array_agg(id order by created_at desc, id desc))
        || jsonb_build_object('ids', array_agg(id))
      from private.shown_notifications
      where recipient_id = recipient and read_at is null and not is_mailed
      group by kind, subject order by max(created_at) desc
    ))
  )
  where exists (select from private.due_for_mail where profile_id = recipient);
$$;

-- Takes what `digest_of` gave, so that whatever has come since waits for the next mail.
create function private.mark_mailed(recipient uuid, digest jsonb) returns void
language plpgsql set search_path = '' as $$
declare
  chat record;
begin
  for chat in select * from jsonb_to_recordset(digest -> 'chats') as chats (id uuid, seq int) order by id loop
    perform from public.chats where id = chat.id for no key update;
    update public.chat_members set mailed_seq = greatest(mailed_seq, chat.seq)
    where chat_id = chat.id and profile_id = recipient;
    perform private.recount_unread(chat.id, recipient);
  end loop;

  update public.notifications set is_mailed = true
  where id in (select (jsonb_path_query(digest, '$.notifications[*].ids[*]') #>> '{}')::uuid);
end $$;
