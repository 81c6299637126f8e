-- A private copy of the text of listed videos, for the same reason as `people_index`.
create table private.video_index (
  video_id uuid primary key references public.listings on delete cascade,
  -- One in 32. A text index finds all its matches before it gives the first, so a query that has
  -- enough of them in this sample is spared the rest.
  is_sampled boolean not null generated always as (video_id < '08000000-0000-0000-0000-000000000000') stored,
  terms tsvector not null
);

create index video_index_terms on private.video_index using gin (terms) with (fastupdate = off);
create index video_index_sample on private.video_index using gin (terms) with (fastupdate = off) where is_sampled;

alter table private.video_index enable row level security;

create function private.video_words(written text) returns text[]
language plpgsql stable set search_path = '' as $$
begin
  return private.search_terms(concat_ws(
    ' ', private.replace_punctuation(written, ' '),
    -- "antman" finds Ant-Man, and "shield" S.H.I.E.L.D.
    private.replace_punctuation(written, ''),
    -- "100" finds $100, and "amour" l'amour.
    regexp_replace(written, '[^[:alnum:]]', ' ', 'g'),
    -- "iphone 15" finds iPhone15.
    private.split_up(written)
  ));
end $$;

-- The title's whole words are in the field `w `, and its beginnings in `t `. No word holds a space.
create function private.video_terms(title text, description text) returns tsvector
language plpgsql stable set search_path = '' as $$
declare
  title_words constant text[] := private.video_words(title);
begin
  return array_to_tsvector(array(select 'w ' || word from unnest(title_words) word))
    || private.search_keys(title_words, 't ')
    || private.search_keys(title_words || private.video_words(description));
end $$;

create function private.list_video_terms() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  if (new.listed, new.title, new.description) is distinct from (old.listed, old.title, old.description) then
    insert into private.video_index (video_id, terms) values (new.id, private.listed_terms(new))
    on conflict (video_id) do update set terms = excluded.terms;
  end if;
  return null;
end $$;

-- Of 333 videos that match `wanted`, or of all if there are fewer, those that do not match `better`.
-- The index is given `roughly`, which matches all that `wanted` does. `is true` keeps `wanted` from it.
create function private.video_candidates(roughly tsquery, wanted tsquery, better tsquery) returns uuid[]
language plpgsql stable set search_path = '' as $$
declare
  enough constant int := 333;
  candidates uuid[];
  matches int;
begin
  select array_agg(video_id) filter (where (terms @@ better) is not true), count(*) into candidates, matches from (
    select * from private.video_index where is_sampled and terms @@ roughly and (terms @@ wanted) is true limit enough
  ) sample;

  if matches < enough then
    select array_agg(video_id) filter (where (terms @@ better) is not true) into candidates from (
      select * from private.video_index where terms @@ roughly and (terms @@ wanted) is true limit enough
    ) whole;
  end if;
  return candidates;
end $$;

-- Three tiers, each by views: whole words in the title, then other forms of them and the creator's
-- names, then the description. A tier is read only if those above it leave room on the page.
-- It is planned as `search_people` is.
create function private.search_videos(query text, page_size int, before_rank bigint, before_id uuid) returns json
language plpgsql stable set search_path = ''
set enable_seqscan = off set enable_hashjoin = off set enable_mergejoin = off
set plan_cache_mode = force_generic_plan set jit = off set work_mem = '32MB' as $$
declare
  phrases constant text[] := array(
    select phrase from regexp_split_to_table(private.search_fold(query), '\s+') typed,
      btrim(private.replace_punctuation(typed, ' ')) phrase
    where phrase <> ''
  );
  words constant text[] := private.search_terms(array_to_string(phrases, ' '));
  tiers constant tsquery[] := array[
    private.phrases_query(phrases),
    private.phrases_query(phrases, 't '),
    private.keys_query(array(select 'w ' || word from unnest(words) word), ' & ')
  ];
  common constant text[] := private.common_among(words);
  rough_tiers constant tsquery[] := case when common = '{}' then tiers else array[
    private.phrases_query(phrases, '', common), private.phrases_query(phrases, 't ', common), tiers[3]
  ] end;
  tier_height constant bigint := 1e12;
  size constant int := least(page_size, 101);
  candidates uuid[];
  page private.placed_video[] := '{}';
begin
  for tier in reverse least(before_rank / tier_height + 1, 3)..1 loop
    candidates := private.video_candidates(rough_tiers[tier], tiers[tier], tiers[tier + 1]);
    page := page || array(
      select (video_id, place)::private.placed_video
      from public.listings, lateral (select (tier - 1) * tier_height + views) ranked (place)
      where video_id = any (candidates) and (place, video_id) < (before_rank, before_id)
      order by place desc, video_id desc limit size - cardinality(page)
    );
    exit when cardinality(page) = size;
  end loop;
  return private.videos_json(page);
end $$;

-- Only the server calls it, having counted the call. Definer, to reach the private tables.
create function public.search_everything(
  query text,
  page_size int,
  before_rank bigint default 9223372036854775807,
  before_id uuid default 'ffffffff-ffff-ffff-ffff-ffffffffffff',
  people_size int default 4
) returns json
language plpgsql stable security definer set search_path = '' as $$
begin
  return json_build_object(
    'videos', private.search_videos(query, page_size, before_rank, before_id),
    'topics', private.topics_starting(ltrim(private.topic_of(query), '#')),
    'people', public.search_people(query, people_size)
  );
end $$;

grant execute on function public.search_everything to service_role;

-- Titles are sentences, so their punctuation parts words. Symbols stay, as in "C++" and "100%".
create function private.replace_punctuation(written text, replacement text) returns text
language plpgsql stable set search_path = '' as $$
begin
  return regexp_replace(
    replace(private.search_fold(written), '''', ''),
    '[][,.:;!?"(){}#@/|¿¡،؛؟।\u3001-\u3003\u3008-\u3011\u30fb-]', replacement, 'g'
  );
end $$;

-- A creator's names count as words that begin in each of their titles.
create function private.byline_terms(full_name text, username text) returns tsvector
language plpgsql stable set search_path = '' as $$
declare
  words constant text[] := private.video_words(full_name || ' ' || username);
begin
  return private.search_keys(words, 't ') || private.search_keys(words) || private.joined_keys(full_name);
end $$;

create function private.listed_terms(video public.videos) returns tsvector
language plpgsql stable set search_path = '' as $$
begin
  return private.video_terms(video.title, video.description) || private.joined_keys(video.title)
    || (select private.byline_terms(full_name, username) from public.profiles where id = video.creator_id);
end $$;

-- Gives a hundred of a creator's videos their present names, newest first, and enqueues the next hundred.
create function private.index_byline(creator uuid, before_rank bigint, before_id uuid) returns void
language plpgsql set search_path = '' as $$
declare
  size constant int := 100;
  batch uuid[];
  ranks bigint[];
begin
  select array_agg(video_id order by newest desc, video_id desc), array_agg(newest order by newest desc) into batch, ranks
  from (
    select video_id, newest from public.listings
    where creator_id = creator and (before_id is null or (newest, video_id) < (before_rank, before_id))
    order by newest desc, video_id desc limit size
  ) page;

  -- Locked first, so that the update reads the newest titles and names, and overwrites none that is newer.
  perform from public.videos where id = any (batch) order by id for no key update;
  update private.video_index set terms = private.listed_terms(videos)
  from public.videos where id = video_id and id = any (batch);

  if cardinality(batch) = size then
    perform private.enqueue('index_byline', jsonb_build_object('creatorId', creator, 'rank', ranks[size], 'id', batch[size]));
  end if;
end $$;

create function private.follow_byline() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  if exists (select from public.listings where creator_id = new.id) then
    perform private.enqueue('index_byline', jsonb_build_object('creatorId', new.id, 'rank', null, 'id', null));
  end if;
  return null;
end $$;

-- A long word is matched as a prefix, which reads every use of it, however rare the other words are.
-- So for a common one, the index is asked only for its stored beginning.
create function private.common_among(words text[]) returns text[]
language plpgsql stable set search_path = '' as $$
begin
  return array(
    select word from unnest(words) word
    where length(word) > 4 and cardinality(words) > 1 and exists (
      select from private.video_index where is_sampled and terms @@ private.search_query(array[word]) offset 50
    )
  );
end $$;
