-- Moderators can see the jobs that are stuck, and retry them.

-- Jobs that have failed, or that no worker has taken for five minutes. One that is running is not
-- stuck: each has a time limit, and a dead worker's are freed within seconds.
create view private.stuck_jobs as
  select id, task_identifier as task, attempts, max_attempts, run_at, last_error,
    (select (payload ->> 'videoId')::uuid from graphile_worker._private_jobs where id = jobs.id) as video_id
  from graphile_worker.jobs
  where locked_at is null and (attempts > 0 or run_at < now() - interval '5 minutes');

create function public.list_stuck_jobs() returns jsonb
language sql stable security definer set search_path = '' as $$
  select private.require_moderator();

  select jsonb_build_object('count', count(*), 'jobs', array(
    select jsonb_build_object(
      'id', id, 'task', task, 'attempts', attempts, 'maxAttempts', max_attempts, 'runAt', run_at,
      -- An error can hold a signed address, an Unlisted video's id, or an email address.
      'error', left(regexp_replace(last_error, '\w+://\S+|\S+@\S+|[0-9a-f]{8}-[0-9a-f-]{27}', '…', 'g'), 300),
      'creator', (select username from public.videos join public.profiles on profiles.id = creator_id where videos.id = video_id)
    )
    from private.stuck_jobs order by id desc limit 100
  ))
  from private.stuck_jobs;
$$;

grant execute on function public.list_stuck_jobs to authenticated;

create function public.retry_job(job_id bigint) returns void
language plpgsql security definer set search_path = '' as $$
declare
  job private.stuck_jobs;
begin
  perform private.require_moderator();
  select * into job from private.stuck_jobs where id = job_id;
  if not found then
    perform private.refuse(409, 'That job is no longer stuck');
  end if;

  -- Once its attempts were used up, the sweep gave the video up too.
  update public.videos set status = 'processing', error = null, progress = 0
  where id = job.video_id and status = 'failed' and job.task = 'make_playable';
  perform graphile_worker.reschedule_jobs(array[job_id], run_at => now(), attempts => 0);
  perform private.audit('retry job', (select creator_id from public.videos where id = job.video_id), job.task);
end $$;

grant execute on function public.retry_job to authenticated;
