-- A copy of each Stripe subscription, kept by `record_customer`. A row outlasts either side's account, because it
-- is part of the other side's records too.
create table public.memberships (
  id uuid primary key default gen_random_uuid(),
  stripe_id text not null unique,
  customer_id text not null references public.customers,
  fan_id uuid references public.profiles on delete set null,
  creator_id uuid references public.profiles on delete set null,
  -- What the next renewal is for. What the fan holds today is in `payments`.
  tier_id uuid references public.tiers on delete set null,
  price int not null,
  currency text not null,
  -- The subscription's status at Stripe, such as `active`, `past_due` or `canceled`.
  status text not null,
  period_start timestamptz not null,
  period_end timestamptz not null,
  -- It is set to be cancelled when its period ends.
  is_ending boolean not null,
  -- A month that the creator gave, with no card behind it.
  is_gift boolean not null,
  -- The creator has made its next renewal free.
  has_free_month boolean not null,
  -- The `stripe_id` of the last payment whose tier and price the subscription was moved to.
  last_upgrade text,
  is_live boolean not null generated always as (status <> 'canceled') stored,
  renews boolean not null generated always as (status in ('active', 'past_due') and not is_ending) stored,
  created_at timestamptz(3) not null,
  adds_tax boolean not null default false,
  -- The member has been told that the tier is empty.
  was_warned boolean not null default false,
  -- That warning came too near the renewal to count. This is cleared once Stripe has stopped the renewal.
  must_not_renew boolean not null default false
);

create index memberships_by_fan on public.memberships (fan_id, creator_id, created_at desc);
create index memberships_by_creator on public.memberships (creator_id, created_at desc, id desc);
create index memberships_by_customer on public.memberships (customer_id);
create index memberships_by_tier on public.memberships (tier_id);

alter table public.memberships enable row level security;
grant select on public.memberships to authenticated;

create policy "Fans and creators read the memberships between them" on public.memberships
  for select to authenticated using ((select auth.uid()) in (fan_id, creator_id));

create trigger notify_of_membership after insert or update of status, has_free_month on public.memberships
  for each row execute function private.notify_of_membership();

create trigger notify_of_stopped_renewal after update of is_ending on public.memberships
  for each row when (old.renews and new.is_ending and new.is_live and new.creator_id is not null)
  execute function private.notify_of_stopped_renewal();

insert into private.exports (source, own_rows, hidden_columns)
values ('public.memberships', 'fan_id = $1 or creator_id = $1', '{}');
