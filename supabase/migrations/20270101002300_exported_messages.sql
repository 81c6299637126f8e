-- An expression for more fields of each row, as jsonb. In it `own` is the row.
alter table private.exports add column added_fields text not null default $$'{}'::jsonb$$;

-- Chat by chat, in the order in which they were sent, and with names that a reader knows.
update private.exports set sort_key = 'chat_id, seq', added_fields = $$
  select jsonb_build_object(
    'sender_name', coalesce(sender.full_name, 'Deleted account'),
    'sender_username', sender.username,
    'recipient_name', coalesce(recipient.full_name, 'Deleted account'),
    'recipient_username', recipient.username
  )
  from public.chats chat
  left join public.profiles sender on sender.id = own.sender_id
  left join public.profiles recipient
    on recipient.id in (chat.user_id, chat.influencer_id) and recipient.id is distinct from own.sender_id
  where chat.id = own.chat_id
$$ where source = 'public.messages';

-- As before, with `added_fields`.
create or replace function public.export_rows(source text, after jsonb default null) returns jsonb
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
