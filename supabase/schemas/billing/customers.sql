-- A fan's customer at Stripe, made at their first checkout.
create table public.customers (
  stripe_id text primary key,
  profile_id uuid unique references public.profiles on delete set null,
  -- Each sync takes the next ticket before it reads Stripe, so that an older sync never overwrites a newer one.
  last_ticket int not null default 0,
  recorded_ticket int not null default 0
);

alter table public.customers enable row level security;
grant select, insert on public.customers to service_role;

insert into private.exports (source, own_rows, hidden_columns)
values ('public.customers', 'profile_id = $1', '{last_ticket, recorded_ticket}');
