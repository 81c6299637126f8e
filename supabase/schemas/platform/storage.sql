-- Users may not SELECT in any bucket: whoever can select an object can sign its address for ever.
-- `marquee migrate` sets the size limit of `originals` from the settings.
insert into storage.buckets (id, name, public, allowed_mime_types) values
  ('originals', 'originals', false, null),
  ('media', 'media', false, array['video/mp4', 'image/webp', 'image/jpeg']),
  ('pictures', 'pictures', true, array['image/webp']);

-- Deleting its row by SQL would leave the bytes behind, so an object goes through Storage, by a job.
create function private.discard_object(bucket text, path text) returns void
language sql strict set search_path = '' as $$
  select private.enqueue('remove_object', jsonb_build_object('bucket', bucket, 'path', path));
$$;

-- What a process stored and then died before recording.
create function private.discard_stray_objects(older_than interval) returns void
language sql set search_path = '' as $$
  select private.discard_object(bucket_id, name) from storage.objects
  where bucket_id in ('originals', 'media', 'pictures')
    and greatest(created_at, updated_at) < now() - older_than
    and not exists (select from public.originals where path = name)
    and not exists (select from public.video_files where path = name)
    and not exists (select from public.video_files where public_path = name)
    and not exists (select from public.profiles where avatar_path = name)
    and not exists (select from public.pictures where pictures.path = objects.name)
    and not exists (select from public.pictures where preview_path = objects.name)
    -- A file that has moved is not yet recorded at its new path.
    and not exists (
      select from public.video_files
      where bucket_id = 'media' and split_part(path, '/', 3) = split_part(name, '/', 3)
    );
$$;
