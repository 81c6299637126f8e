-- Rate limits, counted in fixed windows that all of the site's instances share.

-- Unlogged, since losing the counts in a crash does no harm.
create unlogged table private.attempts (
  key text primary key,
  count int not null,
  resets_at timestamptz not null
);

alter table private.attempts enable row level security;

-- Limits how often one person writes to a table. Its arguments are the plural that the refusal uses,
-- the number allowed, and the window in minutes. As a trigger, it holds for REST as for the site.
create function private.limit_writes() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  perform private.limit_rate(tg_argv[0], auth.uid(), tg_argv[1]::int, tg_argv[2]::int);
  return null;
end $$;

-- Refuses with 429, and puts the seconds to wait in the error's detail. The refusal rolls back its
-- own count, so only what succeeds is counted. A null person, such as the worker, has no limit.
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

-- Gives the seconds to wait, or 0 to go ahead. Raising an error instead would undo the count.
create function public.count_attempt(attempt_key text, allowed int, window_seconds int) returns int
language sql security definer set search_path = '' as $$
  insert into private.attempts as old (key, count, resets_at)
  values (attempt_key, 1, now() + make_interval(secs => window_seconds))
  on conflict (key) do update set
    count = case when old.resets_at <= now() then 1 else old.count + 1 end,
    resets_at = case when old.resets_at <= now() then excluded.resets_at else old.resets_at end
  returning case when count <= allowed then 0 else ceil(extract(epoch from resets_at - now()))::int end;
$$;

grant execute on function public.count_attempt to service_role;
