-- These tables are a copy of what Stripe holds, and only `record_customer` writes them. They outlast
-- either side's account, since they are the other side's books too.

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
  created_at timestamptz(3) not null,
  adds_tax boolean not null default false,
  was_warned boolean not null default false,
  -- The warning came too near the renewal to count. This is cleared once Stripe has stopped it.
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

-- A fan's consent to the creator seeing their address.
create table public.shared_emails (
  fan_id uuid not null default auth.uid() references public.profiles on delete cascade,
  creator_id uuid not null references public.profiles on delete cascade,
  primary key (fan_id, creator_id)
);

create index shared_emails_by_creator on public.shared_emails (creator_id);

alter table public.shared_emails enable row level security;
grant select, delete on public.shared_emails to authenticated;
grant insert (creator_id) on public.shared_emails to authenticated;

create policy "Fans read their own consent" on public.shared_emails
  for select to authenticated using (fan_id = (select auth.uid()));

create policy "Fans consent as themselves" on public.shared_emails
  for insert to authenticated with check (fan_id = (select auth.uid()));

create policy "Fans withdraw their own consent" on public.shared_emails
  for delete to authenticated using (fan_id = (select auth.uid()));

insert into private.exports (source, own_rows)
values ('public.shared_emails', 'fan_id = $1');

-- Safe to repeat.
create function public.share_email(creator uuid, is_on boolean) returns void
language sql set search_path = '' as $$
  insert into public.shared_emails (creator_id) select id from public.profiles where id = creator and is_on on conflict do nothing;
  delete from public.shared_emails where not is_on and fan_id = (select auth.uid()) and creator_id = creator;
$$;

grant execute on function public.share_email to authenticated;
