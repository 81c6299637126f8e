-- Written by `npm run migration` from supabase/schemas.
DROP VIEW "private"."shown_memberships";

CREATE VIEW "private"."shown_memberships" AS  SELECT id,
    stripe_id,
    customer_id,
    fan_id,
    creator_id,
    tier_id,
    price,
    currency,
    status,
    period_start,
    period_end,
    is_ending,
    is_gift,
    has_free_month,
    last_upgrade,
    is_live,
    renews,
    created_at,
    adds_tax,
    was_warned,
    must_not_renew
   FROM public.memberships membership
  WHERE (is_live OR (NOT (EXISTS ( SELECT
           FROM public.memberships other
          WHERE ((other.fan_id = membership.fan_id) AND (other.creator_id = membership.creator_id) AND (ROW(other.is_live, other.created_at, other.id) > ROW(false, membership.created_at, membership.id)))))));
