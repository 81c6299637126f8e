-- The connections that showed the present key. MediaMTX is made to drop any other.
create table private.publishers (
  connection_id uuid primary key,
  video_id uuid not null references public.streams on delete cascade,
  admitted_at timestamptz not null default now(),
  seen_at timestamptz,
  bytes bigint not null default 0,
  -- Where the present measurement of its bit rate began.
  measured_at timestamptz,
  measured_bytes bigint
);

create index publishers_by_stream on private.publishers (video_id);

alter table private.publishers enable row level security;

create trigger note_early_publisher after insert on private.publishers
  for each row execute function private.note_early_publisher();

-- Gives the new key, which cannot be had again. Whoever streams with the old one is dropped.
create function public.replace_stream_key(video uuid) returns text
language plpgsql security definer set search_path = '' as $$
declare
  key constant text := replace(gen_random_uuid()::text || gen_random_uuid(), '-', '');
begin
  if (private.lock_own_stream(video)).ended_at is not null then
    perform private.refuse(409, 'This stream has ended.');
  end if;
  update public.streams set key_hash = private.hash(key), refusal = null, refused_at = null where video_id = video;
  delete from private.publishers where video_id = video;
  return key;
end $$;

grant execute on function public.replace_stream_key to authenticated;

create function public.is_stream_key(video uuid, key text) returns boolean
language sql stable security definer set search_path = '' as $$
  select exists (select from public.streams where video_id = video and creator_id = auth.uid() and key_hash = private.hash(key));
$$;

grant execute on function public.is_stream_key to authenticated;
