-- The creator's answer to a no-show claim, and a moderator's decision if they contest it.
-- The public functions are definer functions, since no role may read or write claims.

-- The creator agrees to the refund. They can do so even after contesting.
create function public.accept_no_show(call_id uuid) returns void
language plpgsql security definer set search_path = '' as $$
begin
  if (private.hold_claim(call_id)).outcome = 'rejected' then
    perform private.refuse(409, 'A moderator has already decided. You can still refund the call under Earnings.');
  end if;
  perform private.settle_claim(calls, 'accepted') from public.calls where id = call_id;
end $$;

grant execute on function public.accept_no_show to authenticated;

-- A suspended creator can contest too. Moderators then have 30 days, so that a claim does not stay open for ever on
-- a site where nobody can decide it.
create function public.contest_no_show(call_id uuid, statement text) returns void
language plpgsql security definer set search_path = '' as $$
declare
  claim public.no_show_claims := private.hold_claim(call_id);
  missed public.calls := (select calls from public.calls where id = call_id);
begin
  perform private.check_statement(statement);
  if statement !~ '\S' then
    perform private.refuse(400, 'Say what happened');
  elsif claim.contested_at is not null then
    return;
  elsif claim.outcome is not null or claim.due_at <= now() then
    perform private.refuse(409, 'This no-show can no longer be contested.');
  end if;

  update public.no_show_claims set creator_statement = statement, contested_at = now(), due_at = now() + interval '30 days'
  where no_show_claims.call_id = missed.id;
  perform private.notify_of_claim(missed, missed.fan_id, 'callContested');
  perform private.notify(profile_id, 'callToJudge') from public.accounts
  where is_moderator and suspended_because is null and not private.is_side_of(missed, profile_id);
end $$;

grant execute on function public.contest_no_show to authenticated;

-- The moderators' queue, without the caller's own calls. A call's note and link stay between its two sides.
-- `app/features/calls/no-shows.server.ts` parses it.
create function public.list_contested_calls(
  page_size int,
  before_time timestamptz default 'infinity',
  before_id uuid default 'ffffffff-ffff-ffff-ffff-ffffffffffff'
) returns jsonb
language sql stable security definer set search_path = '' as $$
  select private.require_moderator();

  select to_jsonb(array(
    select jsonb_build_object(
      'id', id, 'createdAt', contested_at, 'dueAt', due_at, 'reportedAt', created_at, 'startsAt', starts_at, 'endsAt', ends_at,
      'payment', private.call_payment_json(id),
      'fan', private.person_json(fan_id), 'fanStatement', fan_statement,
      'creator', private.person_json(creator_id), 'creatorStatement', creator_statement
    )
    from public.no_show_claims join public.calls on id = call_id
    where outcome is null and (contested_at, id) < (before_time, before_id) and not private.is_side_of(calls, auth.uid())
    order by contested_at desc, id desc limit least(page_size, 101)
  ));
$$;

grant execute on function public.list_contested_calls to authenticated;

create function public.decide_no_show(call_id uuid, refunds boolean, reason text) returns void
language plpgsql security definer set search_path = '' as $$
declare
  missed public.calls := (select calls from public.calls where id = call_id);
begin
  perform private.require_moderator();
  perform private.require_reason(reason);
  if private.is_side_of(missed, auth.uid()) then
    perform private.refuse(403, 'Another moderator must decide a call of your own.');
  end if;
  perform from public.no_show_claims claim where claim.call_id = missed.id and contested_at is not null and outcome is null for no key update;
  if not found then
    perform private.refuse(409, 'That call no longer awaits a decision');
  end if;

  perform private.settle_claim(missed, case when refunds then 'upheld' else 'rejected' end::public.claim_outcome, reason);
  perform private.audit(case when refunds then 'refund no-show' else 'reject no-show' end, missed.creator_id, reason);
end $$;

grant execute on function public.decide_no_show to authenticated;

-- Locks the claim on one of the calling creator's calls, for their answer.
create function private.hold_claim(missed_call uuid) returns public.no_show_claims
language plpgsql set search_path = '' as $$
declare
  claim public.no_show_claims;
begin
  select * into claim from public.no_show_claims
  where call_id = missed_call and exists (select from public.calls where id = missed_call and creator_id = auth.uid()) for no key update;
  if not found then
    perform private.refuse(404, 'Call not found');
  end if;
  return claim;
end $$;

-- Never null, even once a side's profile is deleted.
create function private.is_side_of(booked public.calls, person uuid) returns boolean
language sql immutable set search_path = '' as $$
  select (person in (booked.fan_id, booked.creator_id)) is true;
$$;
