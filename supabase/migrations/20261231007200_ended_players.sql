-- A player sends no cookie. So the address of what a visitor could not watch names the sign-in that
-- was given it, and works only while that stands.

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

-- A stream's readers are checked too often to look each one up. The site reads this short list instead.
create table private.ended_sessions (
  token_hash text primary key,
  -- A reader's token lasts 60 s. The rest allows for the site's clock.
  matters_until timestamptz not null default now() + interval '75 seconds'
);

alter table private.ended_sessions enable row level security;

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

create trigger note_ended_sessions after delete on public.sessions
  referencing old table as ended
  for each statement execute function private.note_ended_sessions();

-- Which of a stream's unexpired tokens no longer count.
create function public.get_recalled_tokens(video uuid) returns jsonb
language sql stable security definer set search_path = '' as $$
  select jsonb_build_object(
    'generation', coalesce((select token_generation from public.streams where video_id = video), 0),
    'endedSessions', array(select token_hash from private.ended_sessions where matters_until > now())
  );
$$;

grant execute on function public.is_signed_in, public.get_recalled_tokens to service_role;
