-- Download my data. Each table declares its own part, by inserting a row here.

-- A test fails when a table that refers to `profiles` has no row.
create table private.exports (
  source text primary key,
  -- A condition on the table's rows, in which $1 is the person's id.
  own_rows text,
  -- What tells its rows apart, if it has no primary key.
  sort_key text,
  hidden_columns text[] not null default '{}',
  page_size int not null default 500,
  left_out_because text,
  -- An expression for more fields of each row, as jsonb. In it `own` is the row.
  added_fields text not null default $$'{}'::jsonb$$,
  check ((own_rows is null) <> (left_out_because is null))
);

alter table private.exports enable row level security;

-- Definer, to read the private table.
create function public.list_exports() returns text[]
language sql stable security definer set search_path = '' as $$
  select array(select source from private.exports where own_rows is not null order by source);
$$;

grant execute on function public.list_exports to authenticated;

-- A page of the caller's rows that follow the key `after`, and the key to go on from, if any. Definer,
-- because policies hide some of one's own rows, such as a comment on a video that has gone Private.
create function public.export_rows(source text, after jsonb default null) returns jsonb
language plpgsql stable security definer set search_path = '' as $$
declare
  export private.exports;
  key_list text;
  page jsonb[];
begin
  select * into export from private.exports
  where exports.source = export_rows.source and own_rows is not null;
  if not found then
    perform private.refuse(404, 'There is no such export');
  end if;

  select coalesce(export.sort_key, string_agg(quote_ident(attname), ', ' order by place)) into key_list
  from pg_catalog.pg_constraint, unnest(conkey) with ordinality key (number, place), pg_catalog.pg_attribute
  where conrelid = export.source::regclass and contype = 'p' and attrelid = conrelid and attnum = number;

  execute format(
    'select array(
      select to_jsonb(own) || (%5$s) from %1$s own
      where (%2$s) and ($2 is null or (%3$s) > (select %3$s from jsonb_populate_record(null::%1$s, $2)))
      order by %3$s limit %4$s
    )',
    export.source::regclass, export.own_rows, key_list, export.page_size, export.added_fields
  ) into page using auth.uid(), after;

  return jsonb_build_object(
    'rows', array(select item - export.hidden_columns from unnest(page) item),
    'next', (
      select jsonb_object_agg(key, value) from jsonb_each(page[export.page_size])
      where key = any (regexp_split_to_array(key_list, '\W+'))
    )
  );
end $$;

grant execute on function public.export_rows to authenticated;
