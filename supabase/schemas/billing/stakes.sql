-- The warning that a creator sees before taking videos away from people who have paid for them.

-- How many buyers and members would lose these videos of the caller's if they were hidden or deleted, and what
-- would be refunded. With `kept_from`, the videos only move to that tier. Definer, to read what members hold.
create function public.get_stakes(videos jsonb, kept_from uuid default null) returns jsonb
language sql stable security definer set search_path = '' as $$
  with shown as (
    select id, tier_id from public.videos
    where id in (select jsonb_array_elements_text(get_stakes.videos)::uuid) and creator_id = auth.uid()
      and coalesce(withheld_visibility, visibility) <> 'Private' and taken_down_because is null
  )
  select jsonb_build_object(
    'buyers', count(distinct fan_id),
    'refunds', coalesce(sum(private.refund_for(payments, now())), 0),
    'members', (
      select count(*) from (
        select max(rank) as rank from private.held_tiers where creator_id = auth.uid() and fan_id is not null group by fan_id
      ) member
      where rank >= (select min(tiers.rank) from shown join public.tiers on tiers.id = tier_id)
        and (rank >= (select tiers.rank from public.tiers where id = kept_from)) is not true
    )
  )
  from public.payments where video_id in (select id from shown) and stands and fan_id is not null;
$$;

grant execute on function public.get_stakes to authenticated;
