-- Likes do not cross a block. One from before it stays, and can be taken back.
create or replace function private.keep_apart() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  case tg_table_name
  when 'chats' then
    perform private.refuse_if_parted(new.user_id, new.influencer_id, 'message');
  when 'messages' then
    perform private.refuse_if_parted(new.sender_id, profile_id, 'message')
    from public.chat_members where chat_id = new.chat_id and profile_id <> new.sender_id;
  when 'follows' then
    perform private.refuse_if_parted(new.follower_id, new.creator_id, 'subscribe to');
  when 'comments' then
    perform private.refuse_if_parted(new.author_id, new.creator_id, 'comment on videos by');
    perform private.refuse_if_parted(new.author_id, author_id, 'reply to')
    from public.comments where id in (new.reply_to_id, new.parent_id);
  when 'marks' then
    perform private.refuse_if_parted(new.profile_id, creator_id, 'like videos by')
    from public.videos where id = new.video_id;
  when 'comment_likes' then
    perform private.refuse_if_parted(new.profile_id, author_id, 'like comments by')
    from public.comments where id = new.comment_id;
  end case;
  return null;
end $$;

create trigger keep_apart after insert on public.marks
  for each row when (new.kind = 'liked') execute function private.keep_apart();
create trigger keep_apart after insert on public.comment_likes for each row execute function private.keep_apart();
