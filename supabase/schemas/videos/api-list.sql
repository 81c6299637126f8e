-- All that `GET /api/get-all-videos` needs, with one plan: the newest listed videos, with only the
-- fields that it shows, and what decides whether the caller's token still counts.
create function private.api_list_json(page_size int, before_rank bigint, before_id uuid, caller_uid text) returns json
language plpgsql stable set search_path = '' set plan_cache_mode = force_generic_plan as $$
declare
  caller_id uuid;
  caller_valid_after timestamptz;
begin
  select id, valid_after into caller_id, caller_valid_after
  from public.profiles join public.accounts on profile_id = id where firebase_uid = caller_uid;

  return json_build_object(
    'validAfter', caller_valid_after,
    'isDeleted', caller_uid is not null and caller_id is null and public.is_deleted_account(caller_uid),
    'videos', array(
      select item from (
        select video_id, newest, views from public.listings where (newest, video_id) < (before_rank, before_id)
        order by newest desc, video_id desc limit least(page_size, 101)
      ) listing, lateral (
        select id, newest as place, title, description, audience, views,
          case when audience <> 'everyone' and private.can_watch(id, caller_id) then caller_id end as "viewerId",
          duration_seconds as "durationSeconds", access_key as "accessKey",
          created_at as "createdAt", published_at as "publishedAt",
          (
            select creator from (
              select id, firebase_uid as uid, username, full_name as "fullName", description,
                avatar_path as "avatarPath", is_demo as "isDemo", created_at as "createdAt"
              from public.profiles where id = video.creator_id
            ) creator
          ),
          -- The path of the largest one's public copy. Until there is one, all that signing needs.
          (
            select coalesce(to_jsonb(public_path), private.files_json(video.id, 'thumbnail') -> -1)
            from (
              select public_path from public.video_files
              where video_id = video.id and kind = 'thumbnail' order by width desc limit 1
            ) largest
          ) as thumbnail
        from public.videos video where id = listing.video_id offset 0
      ) item
      order by listing.newest desc, listing.video_id desc
    )
  );
end $$;

-- One page for each question. Only the server calls it, since it takes each uid on trust.
-- Definer, because that role may not read listings.
create function public.list_videos_for_api(questions jsonb) returns json
language plpgsql stable security definer set search_path = '' as $$
begin
  return to_json(array(
    select private.api_list_json(
      page_size, coalesce(before_rank, 9223372036854775807), coalesce(before_id, 'ffffffff-ffff-ffff-ffff-ffffffffffff'), caller_uid
    )
    from rows from (jsonb_to_recordset(questions) as (page_size int, before_rank bigint, before_id uuid, caller_uid text))
      with ordinality
    order by ordinality
  ));
end $$;

grant execute on function public.list_videos_for_api to service_role;
