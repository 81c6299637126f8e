-- Visibility says who can find a video, and its audience who of them can play it.
create type public.audience as enum ('everyone', 'members', 'buyers');

create function private.check_audience() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  perform private.require_seller(new.creator_id);
  if new.audience = 'members' and not exists (select from public.tiers where id = new.tier_id and creator_id = new.creator_id) then
    perform private.refuse(404, 'Choose one of your tiers');
  end if;
  return new;
end $$;

-- ??
-- 999 would quietly go from $9.99 to ¥999.
create function private.keep_currency() returns trigger
language plpgsql set search_path = '' as $$
begin
  if exists (
    select from (
      select creator_id from public.tiers
      union all select creator_id from public.videos where price is not null
      union all select creator_id from public.availability where price is not null
    ) priced join public.profiles on id = creator_id where not is_demo
  ) then
    perform private.refuse(409, format('STRIPE_CURRENCY must stay %s, since creators have set prices in it.', old.currency));
  end if;
  return new;
end $$;

-- Of these videos of the caller's, those that were bought leave every list, and play for their buyers
-- alone. Gives how many.
create function public.stop_selling(videos jsonb) returns int
language sql set search_path = '' as $$
  with stopped as (
    update public.videos video set visibility = 'Unlisted', audience = 'buyers', tier_id = null, price = null
    where id in (select jsonb_array_elements_text(stop_selling.videos)::uuid) and visibility <> 'Private'
      and exists (select from public.payments where video_id = video.id and stands)
    returning id
  )
  select count(*)::int from stopped;
$$;

grant execute on function public.stop_selling to authenticated;
