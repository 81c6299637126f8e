-- Definer, because a visitor may not read `blocks` at all.
create function private.is_blocking(person uuid) returns boolean
language plpgsql stable security definer set search_path = '' as $$
begin
  return exists (select from public.blocks where blocker_id = auth.uid() and blocked_id = person);
end $$;

grant execute on function private.is_blocking to anon, authenticated;

create or replace function private.creator_json(creator uuid) returns jsonb
language plpgsql stable set search_path = '' as $$
begin
  return (
    select private.profile_json(profiles) || private.creator_counts(id) || jsonb_build_object(
      'isFollowed', private.is_following(id),
      'isBlocked', auth.uid() is not null and private.is_blocking(id),
      'hasTiers', has_tiers,
      'isJoined', has_tiers and private.has_joined(id)
    )
    from public.profiles, private.has_tiers_on_sale(creator) has_tiers where id = creator
  );
end $$;

-- What the caller would end by blocking someone, by the rules of `must_stop`, `cancel_calls_of` and
-- `clear_blocked_lines`. Definer, to name an archived tier, and to count comments that a block hides.
create function public.get_block_losses(person uuid) returns jsonb
language plpgsql stable security definer set search_path = '' as $$
declare
  me constant uuid := auth.uid();
begin
  return jsonb_build_object(
    'isBlocked', private.is_blocking(person),
    'commentCount', (select count(*) from public.comments where author_id = person and creator_id = me),
    'lineCount', (select count(*) from public.stream_lines join public.streams using (video_id) where author_id = person and creator_id = me),
    'unreportedLines', array(
      select jsonb_build_object('id', line.id, 'body', body)
      from public.stream_lines line join public.streams using (video_id)
      where author_id = person and creator_id = me
        and not exists (select from public.reports where subject_id = line.id and reporter_id = me)
      order by line.created_at desc limit 5
    ),
    'memberships', array(
      select private.membership_json(memberships) || jsonb_build_object('isMine', fan_id = me)
      from public.memberships
      where (fan_id, creator_id) in ((me, person), (person, me)) and is_live and not is_ending
      order by created_at
    ),
    'calls', array(
      select jsonb_build_object(
        'id', calls.id,
        'isMine', calls.fan_id = me,
        'startsAt', starts_at,
        'paid', (
          select jsonb_build_object('amount', amount - refunded, 'currency', currency)
          from public.payments where call_id = calls.id and stands limit 1
        ),
        'isRefunded', calls.fan_id <> me or private.is_flexible(calls)
      )
      from public.calls
      where (calls.fan_id, calls.creator_id) in ((me, person), (person, me)) and status = 'confirmed'
        and now() < case when calls.creator_id = me then ends_at else starts_at end
      order by starts_at
    )
  );
end $$;

grant execute on function public.get_block_losses to authenticated;
