-- Background jobs, in graphile-worker's queue. `worker/main.ts` lists the tasks.

-- The job commits or rolls back with the caller's transaction. The same task and payload, enqueued
-- again while it waits, is still one job.
create function private.enqueue(task text, payload jsonb, max_attempts int default 25) returns void
language sql set search_path = '' as $$
  select graphile_worker.add_job(
    task, payload::json, max_attempts => max_attempts, job_key => task || payload::text
  );
$$;

-- Whether the job is waiting or running. One that has used up its attempts is neither.
create function private.is_enqueued(task text, payload jsonb) returns boolean
language sql stable set search_path = '' as $$
  select exists (
    select from graphile_worker.jobs
    where key = task || payload::text and (attempts < max_attempts or locked_at is not null)
  );
$$;

-- For the site's metrics, which must show the queue when no worker is left to report it.
create function public.measure_queue()
returns table (task text, state text, jobs int, oldest_seconds double precision)
language sql stable security definer set search_path = '' as $$
  select
    task_identifier,
    case
      when locked_at is not null then 'running'
      when attempts >= max_attempts then 'failed'
      when run_at > now() then 'scheduled'
      else 'waiting'
    end,
    count(*)::int,
    greatest(0, extract(epoch from now() - min(run_at)))::double precision
  from graphile_worker.jobs
  group by 1, 2;
$$;

grant execute on function public.measure_queue to service_role;
