-- Chosen by the author, so that sending again cannot store a comment twice.
alter table public.comments add column client_id text check (length(client_id) between 1 and 100);

create unique index comments_by_client_id on public.comments (author_id, client_id) where client_id is not null;

grant insert (client_id) on public.comments to authenticated;

drop function public.reply_to_comment;
drop function public.post_comment;

-- A repeat with the same `client_id` gives the first, even if comments have been turned off since.
create function public.post_comment(
  video_id uuid, body text, reply_to_id uuid default null, client_id text default null
) returns jsonb
language plpgsql set search_path = '' as $$
declare
  posted public.comments;
begin
  if client_id is not null then
    -- Two sends at once take turns.
    perform pg_advisory_xact_lock(hashtextextended('comment ' || auth.uid() || client_id, 0));
    select * into posted from public.comments
    where author_id = auth.uid() and comments.client_id = post_comment.client_id;
    if found then
      -- Answering with a comment from elsewhere would lose this one without a word.
      if (posted.video_id, posted.reply_to_id) is distinct from (video_id, reply_to_id) then
        perform private.refuse(409, 'That clientId was used for a comment elsewhere');
      end if;
      return private.comment_json(posted);
    end if;
  end if;

  if not private.can_watch(video_id) then
    perform private.refuse(404, 'Content not found');
  elsif not private.can_comment(video_id) then
    perform private.refuse(403, 'Comments are turned off');
  end if;
  insert into public.comments (video_id, body, reply_to_id, client_id) values (video_id, body, reply_to_id, client_id)
  returning * into posted;
  return private.comment_json(posted);
end $$;

create function public.reply_to_comment(comment_id uuid, body text, client_id text default null) returns jsonb
language sql set search_path = '' as $$
  select public.post_comment((private.find_comment(comment_id)).video_id, body, comment_id, client_id);
$$;

grant execute on function public.post_comment, public.reply_to_comment to authenticated;
