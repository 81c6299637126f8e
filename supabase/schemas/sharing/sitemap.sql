-- A shard of the sitemap holds the listed videos, and the creators of any, whose ids begin with the
-- same hex digits. Ids are random, so shards are even, and each is one range of an index.

create function public.get_sitemap_shard(prefix text) returns jsonb
language sql stable set search_path = '' as $$
  select jsonb_build_object(
    'videos', array(
      select jsonb_build_object('id', id, 'publishedAt', published_at) from public.videos
      where listed and id between private.pad_id(prefix, '0') and private.pad_id(prefix, 'f')
      order by id limit 10000
    ),
    'usernames', array(
      select username from public.profiles creator
      where id between private.pad_id(prefix, '0') and private.pad_id(prefix, 'f')
        and exists (select from public.videos where creator_id = creator.id and listed)
      order by id limit 10000
    )
  );
$$;

grant execute on function public.get_sitemap_shard to anon, authenticated;

-- The fewest digits that keep a shard to about `shard_size` videos. It judges by the first shard,
-- so it never counts them all.
create function public.get_sitemap_digits(shard_size int) returns int
language sql stable set search_path = '' as $$
  select coalesce(min(digits), 3) from generate_series(0, 2) digits
  where not exists (
    select from public.videos
    where listed and id <= private.pad_id(repeat('0', digits), 'f')
    order by id offset least(shard_size, 10000)
  );
$$;

grant execute on function public.get_sitemap_digits to anon, authenticated;

create function private.pad_id(prefix text, digit text) returns uuid
language sql immutable set search_path = '' as $$
  select rpad(prefix, 32, digit)::uuid;
$$;

grant execute on function private.pad_id to anon, authenticated;
