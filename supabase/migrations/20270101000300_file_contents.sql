-- What a file holds beside its picture and its sound, and what of it is not kept.
alter table public.originals
  -- Its sound tracks, its chapters, and notes for its creator. Null until it is first processed.
  add column contents jsonb,
  add column shows_chapters boolean not null default true,
  -- A sentence for the creator, if decoding found the picture damaged.
  add column damage text;

grant select (shows_chapters), update (shows_chapters) on public.originals to authenticated;

create policy "Creators show or hide the chapters of their own originals" on public.originals
  for update to authenticated using (creator_id = (select auth.uid()));

-- Why captions from the file cannot be added, or null if they can.
create function private.bar_to_captions(video public.videos, language text, vtt text) returns text
language sql stable set search_path = '' as $$
  select case
    when exists (select from public.captions where video_id = video.id and captions.language = bar_to_captions.language)
      then 'you had already added captions in that language'
    when (select count(*) from public.captions where video_id = video.id) >= 50
      then 'a video can have captions in at most 50 languages'
    when octet_length(vtt) > least(6 * 2 ^ 20, (room -> 'quotaBytes')::bigint - (room -> 'usedBytes')::bigint)
      then 'it does not fit in your storage'
  end
  from private.upload_room(video.creator_id) room;
$$;

-- Only the first call counts, so that captions that the creator has removed do not come back.
-- Definer, as are the other functions that only the worker calls.
create function public.record_contents(video_id uuid, contents jsonb, captions jsonb) returns void
language plpgsql security definer set search_path = '' as $$
#variable_conflict use_variable
declare
  video public.videos;
  track record;
  bar text;
  notes jsonb := contents -> 'notes';
begin
  select * into video from public.videos where id = video_id for no key update;
  perform from public.originals original where original.video_id = video_id and original.contents is null;
  if not found then
    return;
  end if;

  for track in select * from jsonb_to_recordset(captions) as given (language text, vtt text, label text) loop
    bar := private.bar_to_captions(video, track.language, track.vtt);
    if bar is null then
      insert into public.captions (video_id, language, vtt) values (video_id, track.language, track.vtt)
      on conflict do nothing;
    else
      notes := notes || to_jsonb(format('%s is left out: %s.', track.label, bar));
    end if;
  end loop;

  update public.originals original set contents = jsonb_set(contents, '{notes}', notes)
  where original.video_id = video_id;
end $$;

-- The creator is told once.
create function public.record_damage(video_id uuid, damage text) returns void
language plpgsql security definer set search_path = '' as $$
#variable_conflict use_variable
declare
  creator uuid;
begin
  update public.originals original set damage = damage
  where original.video_id = video_id and original.damage is null
  returning creator_id into creator;
  if found then
    perform private.notify(creator, 'videoDamaged', video_id);
  end if;
end $$;

grant execute on function public.record_contents, public.record_damage to service_role;
