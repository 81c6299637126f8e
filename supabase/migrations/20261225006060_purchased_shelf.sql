-- Definer, to reach the Unlisted videos that the caller has bought.
create function public.list_purchased(
  page_size int,
  before_time timestamptz default 'infinity',
  before_id uuid default 'ffffffff-ffff-ffff-ffff-ffffffffffff'
) returns jsonb
language sql stable security definer set search_path = '' as $$
  select to_jsonb(array(
    select private.video_json(videos) || jsonb_build_object('markedAt', bought_at, 'progress', null)
    from (
      select video_id, max(paid_at) as bought_at from public.payments where fan_id = auth.uid() and stands group by video_id
    ) bought join public.videos on id = video_id
    where (bought_at, id) < (before_time, before_id) and private.can_watch(id)
    order by bought_at desc, id desc
    limit least(page_size, 101)
  ));
$$;

grant execute on function public.list_purchased to authenticated;

create or replace function public.get_library(shelf_size int) returns jsonb
language sql stable set search_path = '' as $$
  select jsonb_object_agg(shelf, public.list_shelf(shelf, shelf_size))
    || jsonb_build_object('purchased', public.list_purchased(shelf_size))
  from unnest(array['continue', 'history', 'saved', 'liked']) shelf;
$$;
