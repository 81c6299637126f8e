-- A reported video is evidence, so its creator's deletion of it waits for the verdict, for 30 days at
-- most. Meanwhile it is Private.
alter table public.videos add column deletion_asked_at timestamptz;

create index videos_awaiting_deletion on public.videos (deletion_asked_at) where deletion_asked_at is not null;

create function private.is_evidence(video public.videos) returns boolean
language sql stable set search_path = '' as $$
  select coalesce(video.deletion_asked_at, now()) > now() - interval '30 days'
    and not exists (select from public.streams where video_id = video.id and started_at is null)
    and exists (
      select from public.reports, private.moderators
      where video_id = video.id and kind = 'video' and private.is_to_decide(reports, profile_id)
    );
$$;

create function private.delay_deletion() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  if not private.is_evidence(old) then
    return old;
  end if;

  perform private.end_stream(video_id, 'You deleted it.') from public.streams where video_id = old.id and ended_at is null;
  update public.videos set
    deletion_asked_at = coalesce(deletion_asked_at, now()), visibility = 'Private', publish_at = null,
    -- So that neither a restoration nor the end of a suspension publishes it again.
    withheld_visibility = case when withheld_visibility is not null then 'Private'::public.visibility end
  where id = old.id;
  return null;
end $$;

create trigger delay_deletion before delete on public.videos
  for each row when (old.creator_id = auth.uid()) execute function private.delay_deletion();

create function private.keep_deleted_private() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  perform private.refuse(409, 'This video is waiting to be deleted, so it stays Private.');
  return null;
end $$;

create trigger keep_deleted_private before update on public.videos
  for each row when (new.deletion_asked_at is not null and (new.visibility <> 'Private' or new.publish_at is not null))
  execute function private.keep_deleted_private();

-- Run daily.
create function private.finish_deletions() returns void
language sql set search_path = '' as $$
  delete from public.videos where deletion_asked_at is not null and not private.is_evidence(videos);
$$;
