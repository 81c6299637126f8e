-- The Library's lists.

-- The start of each shelf.
create function public.get_library(shelf_size int) returns jsonb
language sql stable set search_path = '' as $$
  select jsonb_object_agg(shelf, public.list_shelf(shelf, shelf_size))
    || jsonb_build_object('purchased', public.list_purchased(shelf_size))
  from unnest(array['continue', 'history', 'saved', 'liked']) shelf;
$$;

grant execute on function public.get_library to authenticated;

-- A page of one of the caller's shelves: `continue`, `history`, `saved` or `liked`.
-- Definer, to reach the Unlisted videos that they have marked.
create function public.list_shelf(
  shelf text,
  page_size int,
  before_time timestamptz default 'infinity',
  before_id uuid default 'ffffffff-ffff-ffff-ffff-ffffffffffff'
) returns jsonb
language plpgsql stable security definer set search_path = '' as $$
declare
  -- Written into the query, so that each shelf is planned on its own index.
  is_on_shelf text := case shelf
    when 'continue' then 'is_unfinished'
    when 'history' then 'kind = ''watched'''
    when 'saved' then 'kind = ''saved'''
    when 'liked' then 'kind = ''liked'''
  end;
  page jsonb;
begin
  if is_on_shelf is null then
    perform private.refuse(404, 'There is no such shelf');
  end if;

  execute format(
    'select to_jsonb(array(
      select private.video_json(videos) || jsonb_build_object(
        ''markedAt'', marked_at, ''progress'', position_seconds / nullif(duration_seconds, 0)
      )
      from (
        select * from public.marks
        where profile_id = $1 and %s and (marked_at, video_id) < ($2, $3) and private.can_watch(video_id, $1)
        order by marked_at desc, video_id desc limit $4
      ) marks join public.videos on id = video_id
      order by marked_at desc, video_id desc
    ))',
    is_on_shelf
  ) into page using auth.uid(), before_time, before_id, least(page_size, 101);
  return page;
end $$;

grant execute on function public.list_shelf to authenticated;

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

create function public.clear_history() returns void
language sql set search_path = '' as $$
  delete from public.marks where profile_id = (select auth.uid()) and kind = 'watched';
$$;

grant execute on function public.clear_history to authenticated;
