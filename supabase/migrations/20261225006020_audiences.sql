-- Visibility says who can find a video, and its audience who of them can play it.
create type public.audience as enum ('everyone', 'members', 'buyers');

alter table public.videos
  add column audience public.audience not null default 'everyone',
  -- The lowest tier whose members may watch.
  add column tier_id uuid,
  add column price public.price,
  add foreign key (creator_id, tier_id) references public.tiers (creator_id, id),
  add check ((tier_id is not null) = (audience = 'members')),
  add check ((price is not null) = (audience = 'buyers'));

grant update (audience, tier_id, price) on public.videos to authenticated;

create function private.check_audience() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  perform private.require_seller(new.creator_id);
  if new.audience = 'members' and not exists (select from public.tiers where id = new.tier_id and creator_id = new.creator_id) then
    perform private.refuse(404, 'Choose one of your tiers');
  end if;
  return new;
end $$;

create trigger check_audience before update on public.videos
  for each row when (new.audience <> 'everyone' and (new.audience, new.tier_id, new.price) is distinct from (old.audience, old.tier_id, old.price))
  execute function private.check_audience();

-- As for Private: whoever could watch before may no longer.
create trigger replace_access_key_when_paid before update on public.videos
  for each row when (new.audience <> 'everyone' and (new.audience, new.tier_id) is distinct from (old.audience, old.tier_id))
  execute function private.replace_access_key();

-- 999 would quietly go from $9.99 to ¥999.
create function private.keep_currency() returns trigger
language plpgsql set search_path = '' as $$
begin
  if exists (
    select from (select creator_id from public.tiers union all select creator_id from public.videos where price is not null) priced
    join public.profiles on id = creator_id where not is_demo
  ) then
    perform private.refuse(409, format('STRIPE_CURRENCY must stay %s, since creators have set prices in it.', old.currency));
  end if;
  return new;
end $$;

create trigger keep_currency before update on private.limits
  for each row when (new.currency <> old.currency) execute function private.keep_currency();
