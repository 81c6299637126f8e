-- Declares the kinds of stored object that `discard_stray_objects` may delete.
create table private.object_kinds (
  bucket text not null,
  path_pattern text not null,
  paths_in_use text not null,
  primary key (bucket, path_pattern)
);

alter table private.object_kinds enable row level security;

insert into private.object_kinds (bucket, path_pattern, paths_in_use) values
  ('originals', 'doctor/{uuid}', 'select null::text where false'),
  ('media', 'doctor/{uuid}', 'select null::text where false');

insert into private.object_kinds (bucket, path_pattern, paths_in_use)
values ('originals', '{uuid}/{uuid}', 'select path from public.originals');

insert into private.object_kinds (bucket, path_pattern, paths_in_use) values
  ('media', '{uuid}/{uuid}/{uuid}\.\w+',
    $$select name from storage.objects join public.video_files on split_part(path, '/', 3) = split_part(name, '/', 3)$$),
  ('pictures', '{uuid}/{uuid}\.webp', 'select public_path from public.video_files');

insert into private.object_kinds (bucket, path_pattern, paths_in_use)
values ('pictures', 'avatars/{uuid}\.webp', 'select avatar_path from public.profiles');

insert into private.object_kinds (bucket, path_pattern, paths_in_use)
values ('media', 'library/{uuid}\.webp', 'select unnest(array[path, preview_path]) from public.pictures');
