-- A moderator can say no, and a creator is told where they stand: that they are waiting, or what was decided.
alter table public.accounts
  add column is_declined boolean not null default false,
  add check (not (is_approved and is_declined));

alter type public.notification_kind add value 'approved';
alter type public.notification_kind add value 'approvalDeclined';
alter type public.notification_kind add value 'approvalWithdrawn';

create or replace function private.bar_to_publishing(creator uuid) returns text
language sql stable set search_path = '' as $$
  select case
    when suspended_because is not null then 'Your account is suspended.'
    when needs_verified_email and not email_verified then 'To publish, first verify your email address under My Account.'
    when needs_approval and not (is_approved or is_moderator) then 'Only approved creators can publish here. ' || case
      when is_declined then 'A moderator has decided against approving you.'
      when exists (select from public.videos where creator_id = creator)
        then 'The moderators can see that you are waiting, and you will be told what they decide.'
      else 'Upload a video, and the moderators will see that you are waiting.'
    end
  end
  from public.accounts, private.limits where profile_id = creator;
$$;

-- What they have published stays. What they have scheduled is called off.
create or replace function public.set_approval(person uuid, is_on boolean) returns void
language plpgsql security definer set search_path = '' as $$
declare
  was_approved boolean := (private.lock_account(person)).is_approved;
  news public.notification_kind :=
    case when is_on then 'approved' when was_approved then 'approvalWithdrawn' else 'approvalDeclined' end;
begin
  update public.accounts set is_approved = is_on, is_declined = not is_on
  where profile_id = person and (is_approved <> is_on or is_declined = is_on);
  if not found then
    return;
  end if;

  update public.videos set publish_at = null
  where creator_id = person and publish_at is not null and private.bar_to_publishing(person) is not null;
  perform private.audit(case when is_on then 'approve' when was_approved then 'withdraw approval' else 'decline' end, person);

  -- Only the latest decision is news.
  delete from public.notifications
  where recipient_id = person and kind in ('approved', 'approvalDeclined', 'approvalWithdrawn');
  perform private.notify(person, news);
end $$;

create or replace function private.standing_json(person uuid) returns jsonb
language sql stable set search_path = '' as $$
  select private.profile_json(profiles) || jsonb_build_object(
    'isModerator', is_moderator is true, 'isApproved', is_approved is true, 'isDeclined', is_declined is true,
    'suspendedBecause', suspended_because
  )
  -- A profile outlasts its account for a moment while it is being deleted.
  from public.profiles left join public.accounts on profile_id = id where id = person;
$$;

-- Newest first: `all`, `suspended`, or those `waiting` for a decision, who have uploaded something.
create or replace function public.list_standings(
  whom text,
  page_size int,
  before_time timestamptz default 'infinity',
  before_id uuid default 'ffffffff-ffff-ffff-ffff-ffffffffffff'
) returns jsonb
language plpgsql stable security definer set search_path = '' set plan_cache_mode = force_custom_plan as $$
begin
  perform private.require_moderator();
  return to_jsonb(array(
    select private.standing_json(id) from public.profiles join public.accounts on profile_id = id
    where (created_at, id) < (before_time, before_id) and case whom
      when 'suspended' then suspended_because is not null
      when 'waiting' then (select needs_approval from private.limits)
        and not (is_approved or is_declined or is_moderator) and suspended_because is null
        and (select true from public.videos where creator_id = profile_id limit 1)
      else true
    end
    order by created_at desc, id desc
    limit least(page_size, 101)
  ));
end $$;
