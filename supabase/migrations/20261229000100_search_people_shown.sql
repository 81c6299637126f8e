-- The top results show three people. A fourth tells the page that there are more.
create or replace function public.search_everything(
  query text,
  page_size int,
  before_rank bigint default 9223372036854775807,
  before_id uuid default 'ffffffff-ffff-ffff-ffff-ffffffffffff'
) returns json
language plpgsql stable security definer set search_path = '' as $$
begin
  return json_build_object(
    'videos', private.search_videos(query, page_size, before_rank, before_id),
    'topics', private.topics_starting(private.topic_of(ltrim(query, '#'))),
    'people', public.search_people(query, 4)
  );
end $$;
