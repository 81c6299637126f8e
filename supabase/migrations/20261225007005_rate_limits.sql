-- For what the server does on someone's behalf, as well as for the triggers. Its detail is the seconds to wait.
create function private.limit_rate(what text, person uuid, allowed int, minutes int) returns void
language plpgsql set search_path = '' as $$
declare
  wait int;
begin
  select public.count_attempt(what || ':' || person, allowed, minutes * 60) into wait
  from private.limits where limits_rates and person is not null;
  if wait > 0 then
    raise exception using errcode = 'PT429', detail = wait,
      message = format('Too many %s. Try again in %s min.', what, ceil(wait / 60.0));
  end if;
end $$;

create or replace function private.limit_writes() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  perform private.limit_rate(tg_argv[0], auth.uid(), tg_argv[1]::int, tg_argv[2]::int);
  return null;
end $$;
