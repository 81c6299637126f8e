-- How a video comes to be Public: by its creator's hand, or at the time that they set.

-- A scheduled video is Private, and widening its visibility by hand cancels the schedule. This also
-- dates the first publication.
create function private.keep_schedule() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  if new.publish_at is not null and new.publish_at is distinct from old.publish_at then
    if new.publish_at <= now() then
      perform private.refuse(400, 'That time has passed. Choose one in the future.');
    elsif new.publish_at > now() + interval '1 year' then
      perform private.refuse(400, 'Choose a time within a year from now.');
    end if;
    new.visibility := 'Private';
  elsif new.visibility <> 'Private' then
    new.publish_at := null;
  end if;

  if new.publish_at is null then
    new.publish_zone := null;
    new.announce := false;
  end if;
  if new.visibility = 'Public' and new.status = 'ready' then
    new.published_at := coalesce(new.published_at, now());
  end if;
  return new;
end $$;

-- The worker runs this every few seconds, so it catches up on whatever fell due while it was down.
-- Going Public clears the time, so it happens once. A video that is still processing is listed when ready.
create function private.publish_due_videos() returns void
language sql set search_path = '' as $$
  update public.videos set visibility = 'Public'
  where id in (select id from public.videos where publish_at <= now() for no key update skip locked);
$$;
