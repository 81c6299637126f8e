-- Try Again also fetches a recording that never reached Storage. MediaMTX keeps its files for a week.
create or replace function public.retry_processing(video_id uuid) returns void
language plpgsql security definer set search_path = '' as $$
declare
  video public.videos;
begin
  if not private.owns_video(video_id) then
    perform private.refuse(404, 'Content not found');
  end if;

  select * into video from public.videos where id = video_id and status = 'failed' for no key update;
  if not found then
    return;
  end if;

  if video.is_stream and not exists (select from public.originals where originals.video_id = video.id) then
    update public.videos set status = 'streaming', error = null where id = video.id;
    perform private.enqueue('save_recording', jsonb_build_object('videoId', video.id));
    return;
  end if;

  -- Without this, a file larger than its reservation could be processed by asking again.
  perform from public.originals join storage.objects on bucket_id = 'originals' and name = path
  where originals.video_id = video.id and (metadata ->> 'size')::bigint = bytes;
  if not found then
    perform private.refuse(409, 'The file never arrived whole. Delete this video and upload it again.');
  end if;
  perform private.start_processing(video_id);
end $$;
