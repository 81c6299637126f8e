-- Realtime checks its policies only at a join and at a new token, and cannot be told to drop a
-- client. So an ended sign-in stays on its topics until its token expires, and nothing private may
-- be sent there meanwhile.

-- A player sends no cookie. So the address of what a visitor could not watch names the sign-in that
-- was given it, and works only while that stands.

-- A stream's readers are checked too often to look each one up. The site reads this short list instead.
create table private.ended_sessions (
  token_hash text primary key,
  -- A reader's token lasts 60 s. The rest allows for the site's clock.
  matters_until timestamptz not null default now() + interval '75 seconds'
);

alter table private.ended_sessions enable row level security;

create function private.has_ended_listener(person uuid) returns boolean
language plpgsql stable set search_path = '' as $$
begin
  return exists (select from private.ended_sign_ins where profile_id = person and tokens_expire_at > now());
end $$;

create function private.cut_off_ended_listeners() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  if private.has_ended_listener(old.profile_id) then
    perform realtime.send('{}', 'signInEnded', 'user:' || old.profile_id, true);
  end if;
  return null;
end $$;

-- Whoever was signed in may have copied a secret that works without a sign-in. So whatever ends all of
-- an account's sign-ins, by setting `valid_after`, ends those secrets too.
create function private.end_keys() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  update public.availability set feed_key = default where creator_id = new.profile_id;
  if found then
    perform private.notify(new.profile_id, 'calendarFeedReplaced');
  end if;

  update public.streams set key_hash = null where creator_id = new.profile_id and key_hash is not null;
  if found then
    -- An app that is sending is dropped, since nothing tells the owner's from an intruder's.
    delete from private.publishers where video_id in (select video_id from public.streams where creator_id = new.profile_id);
    perform private.notify(new.profile_id, 'streamKeysEnded');
  end if;
  return null;
end $$;

-- For a video's pass. A browser's sign-in is its session, and an app's is its token's `auth_time`.
create function public.is_signed_in(person uuid, session_hash text default null, signed_in_at timestamptz default null)
returns boolean
language sql stable security definer set search_path = '' as $$
  select exists (
    select from public.accounts
    left join public.sessions on token_hash = session_hash
    where accounts.profile_id = person and coalesce(is_signed_in.signed_in_at, sessions.signed_in_at) >= valid_after
  );
$$;

grant execute on function public.is_signed_in to service_role;

create function private.note_ended_sessions() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  delete from private.ended_sessions
  where token_hash in (select token_hash from private.ended_sessions where matters_until < now() for update skip locked);

  -- A session in use is rechecked every hour, so an older one holds no token.
  insert into private.ended_sessions (token_hash)
  select token_hash from ended where checked_at > now() - interval '2 hours'
  on conflict do nothing;
  return null;
end $$;

-- Which of a stream's unexpired tokens no longer count.
create function public.get_recalled_tokens(video uuid) returns jsonb
language sql stable security definer set search_path = '' as $$
  select jsonb_build_object(
    'generation', coalesce((select token_generation from public.streams where video_id = video), 0),
    'endedSessions', array(select token_hash from private.ended_sessions where matters_until > now())
  );
$$;

grant execute on function public.get_recalled_tokens to service_role;
