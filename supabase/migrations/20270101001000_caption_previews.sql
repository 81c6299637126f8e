-- The edit screen shows a creator how each captions file was read.
alter table public.captions
  -- How many of the file's cues could not be read.
  add column left_out int not null default 0 check (left_out >= 0);

grant update (left_out) on public.captions to authenticated;

drop function public.save_captions;

create function public.save_captions(video_id uuid, language text, vtt text, left_out int default 0) returns void
language plpgsql set search_path = '' as $$
begin
  if not private.owns_video(video_id) then
    perform private.refuse(404, 'Content not found');
  end if;
  insert into public.captions (video_id, language, vtt, left_out) values (video_id, language, vtt, left_out)
  on conflict on constraint captions_pkey do update set vtt = excluded.vtt, left_out = excluded.left_out;
end $$;

-- A wrong encoding shows only in letters beyond ASCII, which the opening may lack. So the first line
-- that has one comes too. Null if there are none.
create function public.list_own_captions(video uuid) returns jsonb
language sql stable set search_path = '' as $$
  select jsonb_agg(jsonb_build_object(
    'language', language,
    'leftOut', left_out,
    'opening', left(vtt, 1500),
    'tellingLine', left(substring(vtt from '[^\n]*[^\x01-\x7f][^\n]*'), 300)
  ))
  from public.captions where video_id = video and private.owns_video(video);
$$;

grant execute on function public.save_captions, public.list_own_captions to authenticated;
