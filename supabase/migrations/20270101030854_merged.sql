-- Written by `npm run migration` from supabase/schemas.
SET local check_function_bodies = off;

CREATE OR REPLACE FUNCTION public.get_block_losses (
  person uuid
)
  RETURNS jsonb
  LANGUAGE plpgsql
  STABLE
  SECURITY DEFINER
  SET search_path TO ''
  AS $function$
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
          from public.payments where stripe_id = calls.checkout_id and stands limit 1
        ),
        'isRefunded', calls.fan_id <> me or private.is_flexible(calls)
      )
      from public.calls
      where (calls.fan_id, calls.creator_id) in ((me, person), (person, me)) and status = 'confirmed'
        and now() < case when calls.creator_id = me then ends_at else starts_at end
      order by starts_at
    )
  );
end $function$;
