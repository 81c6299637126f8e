-- Whether a video failed for what its file is, so that trying again would only fail again.
alter table public.videos add column is_refused boolean not null default false;

update public.videos set is_refused = true
where status = 'failed' and error ~ '^(This file |This video is |Nothing was recorded)';

create function private.refuse_file(video uuid, cause text) returns void
language sql set search_path = '' as $$
  update public.videos set status = 'failed', error = cause, is_refused = true
  where id = video and status in ('processing', 'streaming');
$$;

create function private.forget_refusal() returns trigger
language plpgsql set search_path = '' as $$
begin
  new.is_refused := false;
  return new;
end $$;

create trigger forget_refusal before update of status on public.videos
  for each row when (old.is_refused and new.status <> 'failed') execute function private.forget_refusal();

-- An upload that never arrived whole has nothing to try. A stream with no original has its recording.
create function private.can_retry(video public.videos) returns boolean
language sql stable set search_path = '' as $$
  select video.status = 'failed' and not video.is_refused and not exists (
    select from public.originals
    where video_id = video.id and not exists (
      select from storage.objects
      where bucket_id = 'originals' and name = path and (metadata ->> 'size')::bigint = bytes
    )
  );
$$;
