-- What every other file builds on. It is loaded first.

-- Helpers live in `private`, which the REST API does not expose.
create schema private;
grant usage on schema private to anon, authenticated, service_role;

-- Older Supabase projects grant every new object to the API roles, and newer ones grant nothing.
-- Starting from nothing on both leaves each file to say who may do what.
alter default privileges revoke execute on functions from public;
alter default privileges in schema public revoke all on tables from anon, authenticated, service_role;
alter default privileges in schema public revoke all on sequences from anon, authenticated, service_role;
alter default privileges in schema public revoke all on functions from anon, authenticated, service_role;

-- Raises an expected error. PostgREST answers SQLSTATE PTnnn with HTTP status nnn.
-- The message is shown to the user.
create function private.refuse(status int, message text) returns void
language plpgsql set search_path = '' as $$
begin
  raise exception using errcode = 'PT' || status, message = refuse.message;
end $$;

grant execute on function private.refuse to anon, authenticated, service_role;

-- For tokens, keys and addresses that must be recognised later, but never read back.
create function private.hash(value text) returns bytea
language sql stable set search_path = '' as $$
  select sha256(convert_to(value, 'UTF8'));
$$;
