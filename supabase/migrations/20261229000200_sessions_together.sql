-- One answer for each hash, in their order: null where there is no such session.
create function public.get_sessions(token_hashes text[]) returns jsonb
language plpgsql stable set search_path = '' as $$
begin
  return to_jsonb(array(
    select public.get_session(token_hash) from unnest(token_hashes) with ordinality asked (token_hash, place) order by place
  ));
end $$;

grant execute on function public.get_sessions to service_role;
