-- These tables are a copy of what Stripe holds, and only `record_customer` writes them. They outlast
-- either side's account, since they are the other side's books too.

create table public.customers (
  stripe_id text primary key,
  profile_id uuid unique references public.profiles on delete set null,
  -- Each reading of Stripe takes the next ticket, so that an older one never overwrites a newer.
  last_ticket int not null default 0,
  recorded_ticket int not null default 0
);

alter table public.customers enable row level security;

revoke all on public.customers from anon, authenticated, service_role;
grant select, insert on public.customers to service_role;

-- One row a subscription.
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
  -- Stripe's word.
  status text not null,
  period_start timestamptz not null,
  period_end timestamptz not null,
  is_ending boolean not null,
  -- A month that the creator gave, with no card behind it.
  is_gift boolean not null,
  has_free_month boolean not null,
  -- The last upgrade whose price the subscription has been given.
  last_upgrade text,
  is_live boolean not null generated always as (status <> 'canceled') stored,
  renews boolean not null generated always as (status in ('active', 'past_due') and not is_ending) stored,
  created_at timestamptz(3) not null
);

create index memberships_by_fan on public.memberships (fan_id, creator_id, created_at desc);
create index memberships_by_creator on public.memberships (creator_id, created_at desc, id desc);
create index memberships_by_customer on public.memberships (customer_id);
create index memberships_by_tier on public.memberships (tier_id);

alter table public.memberships enable row level security;

revoke all on public.memberships from anon, authenticated, service_role;
grant select on public.memberships to authenticated;

create policy "Fans and creators read the memberships between them" on public.memberships
  for select to authenticated using ((select auth.uid()) in (fan_id, creator_id));

-- One row a paid invoice or purchase. Each buys a video, or a tier until a time.
create table public.payments (
  id uuid primary key default gen_random_uuid(),
  stripe_id text not null unique,
  -- Null if there was nothing to pay.
  charge_id text,
  customer_id text not null references public.customers,
  fan_id uuid references public.profiles on delete set null,
  creator_id uuid references public.profiles on delete set null,
  membership_id uuid references public.memberships,
  tier_id uuid references public.tiers on delete set null,
  -- A whole month of that tier, before tax and any coupon.
  tier_price int,
  covers_until timestamptz,
  -- It paid only the difference, for the rest of a month.
  is_upgrade boolean not null,
  video_id uuid references public.videos on delete set null,
  -- The tier's name or the video's title, as it was.
  title text not null,
  currency text not null,
  -- All that the fan paid. Tax and the site's fee are parts of it.
  amount int not null,
  tax int not null,
  fee int not null,
  refunded int not null,
  dispute text check (dispute in ('open', 'lost')),
  -- It came for something that could not be delivered, and is to be refunded.
  is_unwanted boolean not null,
  stands boolean not null generated always as (not is_unwanted and dispute is null and (amount = 0 or refunded < amount)) stored,
  receipt_url text,
  paid_at timestamptz(3) not null
);

create index payments_by_fan on public.payments (fan_id, paid_at desc, id desc);
create index payments_by_creator on public.payments (creator_id, paid_at desc, id desc);
create index payments_by_customer on public.payments (customer_id);
create index payments_by_membership on public.payments (membership_id, covers_until desc);
create index payments_by_tier on public.payments (tier_id);
create index payments_by_video on public.payments (video_id, fan_id);

alter table public.payments enable row level security;

-- A receipt shows the fan's card and address, so it is not the creator's to read.
revoke all on public.payments from anon, authenticated, service_role;
grant select (
  id, charge_id, customer_id, fan_id, creator_id, membership_id, tier_id, covers_until, video_id, title,
  currency, amount, tax, fee, refunded, dispute, stands, paid_at
) on public.payments to authenticated;

create policy "Fans and creators read the payments between them" on public.payments
  for select to authenticated using ((select auth.uid()) in (fan_id, creator_id));

insert into private.exports (source, own_rows, hidden_columns) values
  ('public.customers', 'profile_id = $1', '{last_ticket, recorded_ticket}'),
  ('public.memberships', 'fan_id = $1 or creator_id = $1', '{}'),
  ('public.payments', 'fan_id = $1 or creator_id = $1', '{receipt_url}');

-- A fan's consent to the creator seeing their address.
create table public.shared_emails (
  fan_id uuid not null default auth.uid() references public.profiles on delete cascade,
  creator_id uuid not null references public.profiles on delete cascade,
  primary key (fan_id, creator_id)
);

create index shared_emails_by_creator on public.shared_emails (creator_id);

alter table public.shared_emails enable row level security;

revoke all on public.shared_emails from anon, authenticated, service_role;
grant select, insert (creator_id), delete on public.shared_emails to authenticated;

create policy "Fans read their own consent" on public.shared_emails
  for select to authenticated using (fan_id = (select auth.uid()));

create policy "Fans consent as themselves" on public.shared_emails
  for insert to authenticated with check (fan_id = (select auth.uid()));

create policy "Fans withdraw their own consent" on public.shared_emails
  for delete to authenticated using (fan_id = (select auth.uid()));

insert into private.exports (source, own_rows) values ('public.shared_emails', 'fan_id = $1');

-- Safe to repeat.
create function public.share_email(creator uuid, is_on boolean) returns void
language sql set search_path = '' as $$
  insert into public.shared_emails (creator_id) select id from public.profiles where id = creator and is_on on conflict do nothing;
  delete from public.shared_emails where not is_on and fan_id = (select auth.uid()) and creator_id = creator;
$$;

grant execute on function public.share_email to authenticated;
