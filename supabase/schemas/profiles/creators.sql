-- A person as a channel's header and the lists of creators show them.

-- A profile, with its counts and how the viewer stands with it.
create function private.creator_json(creator uuid) returns jsonb
language plpgsql stable set search_path = '' as $$
begin
  return (
    select private.profile_json(profiles) || private.creator_counts(id) || jsonb_build_object(
      'isFollowed', private.is_following(id),
      'isBlocked', auth.uid() is not null and private.is_blocking(id),
      'hasTiers', has_tiers,
      'isJoined', has_tiers and private.has_joined(id)
    )
    from public.profiles, private.has_tiers_on_sale(creator) has_tiers where id = creator
  );
end $$;

grant execute on function private.creator_json to anon, authenticated;

-- Those with a listed video, by their followers and then their views.
create function public.list_popular_creators(
  page_size int,
  before_rank bigint default 9223372036854775807,
  before_id uuid default 'ffffffff-ffff-ffff-ffff-ffffffffffff'
) returns jsonb
language plpgsql stable set search_path = '' as $$
begin
  return to_jsonb(array(
    select private.creator_json(creator_id) || jsonb_build_object('place', popularity) from public.creator_stats
    where posts > 0 and (popularity, creator_id) < (before_rank, before_id)
    order by popularity desc, creator_id desc
    limit least(page_size, 101)
  ));
end $$;

grant execute on function public.list_popular_creators to anon, authenticated;
