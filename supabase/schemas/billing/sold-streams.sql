-- Keeps `payments.awaited_at`, by which `loss_of` knows that a stream sold in advance has not taken place.

-- A stream counts as delivered if it was on air for at least a minute, and ended no more than an hour before its
-- time. That rules out a test of the encoder. An earlier start moves the time that buyers expect, and a later one
-- does not.
create function private.deliver_stream() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  if new.ended_at is null then
    update public.payments set awaited_at = new.starts_at where video_id = new.video_id and awaited_at > new.starts_at;
  elsif new.seen_at - new.started_at - new.off_air >= interval '1 minute' then
    update public.payments set awaited_at = null where video_id = new.video_id and awaited_at < new.ended_at + interval '1 hour';
  end if;
  return null;
end $$;

-- Null unless the video is a stream that has not ended. A stream with no start time is expected at once.
create function private.expected_start(video uuid, paid_at timestamptz) returns timestamptz
language sql stable set search_path = '' as $$
  select greatest(starts_at, paid_at) from public.streams where video_id = video and ended_at is null;
$$;
