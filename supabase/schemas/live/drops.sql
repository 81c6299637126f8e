-- When a stream that is under way ends, if nothing more comes.
create function private.deadline_of(stream public.streams) returns timestamptz
language sql stable set search_path = '' as $$
  select greatest(stream.seen_at, stream.wait_renewed_at) + interval '5 minutes';
$$;

create function private.renew_waits() returns void
language sql set search_path = '' as $$
  update public.streams set wait_renewed_at = now() where started_at is not null and ended_at is null;
$$;

-- Ends a stream through no act of its creator. A moderator's decision has its own news.
create function private.cut_off_stream(video uuid, because text) returns void
language sql set search_path = '' as $$
  select private.end_stream(video, because);
  select private.notify(creator_id, 'streamEnded', video, facts => jsonb_build_object('because', because))
  from public.videos where id = video and withheld_visibility is null and private.is_in_good_standing(creator_id);
$$;

-- MediaMTX turns a second encoder away by itself, and one whose codec it cannot parse. Either shows
-- as one that was admitted, and never came.
create function private.explain_absences(sending uuid[]) returns void
language sql set search_path = '' as $$
  select private.note_refusal(video_id, case
    when video_id = any (sending) then 'Another app is already streaming with this key. Stop that one, or replace the key.'
    else 'It was cut off before its first picture. The usual cause is a codec that the live server cannot read, '
      || 'such as Sorenson, which ffmpeg sends when none is named. Send H.264 and AAC.'
  end)
  from private.publishers late join public.streams using (video_id)
  where late.seen_at is null and admitted_at between now() - interval '10 seconds' and now() - interval '2 seconds'
    and (refused_at >= admitted_at) is not true
    and not exists (select from private.publishers where video_id = late.video_id and admitted_at > late.admitted_at and seen_at is not null);
$$;

create function private.note_stopped_stream() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  update public.streams set was_stopped = true where video_id = new.id and started_at is not null;
  return null;
end $$;

-- For the page of a stream that is hidden now. It tells only of one that anyone with its address could open.
create function public.was_stream_stopped(video uuid) returns boolean
language sql stable security definer set search_path = '' as $$
  select exists (
    select from public.streams join public.videos on id = video_id
    where id = video and was_stopped and withheld_visibility <> 'Private'
  );
$$;

grant execute on function public.was_stream_stopped to anon, authenticated;
