// A fan's changes to a membership. Each is made at Stripe, read back, and given in words.
import type Stripe from "stripe";
import type { z } from "zod";
import { ok, refuse, type Result } from "#app/lib/result.ts";
import { attempt, run } from "#app/platform/queries.server.ts";
import { idOf, once, stripe, throughStripe } from "#app/platform/stripe.server.ts";
import type { Db } from "#app/platform/supabase.server.ts";
import { isUpgrade, type Membership } from "./billing.ts";
import { waiveNextMonth } from "./gift.server.ts";
import type { tierChangeSchema } from "./schema.ts";
import { monthlyPriceOf, offerRow } from "./stripe/prices.server.ts";
import { cancelNow } from "./stripe/settle.server.ts";
import { copyCustomer } from "./stripe/sync.server.ts";
import { listTiersOnSale } from "./tiers.server.ts";

const HAS_ENDED = "This membership has ended. You can join again from the creator's page.";

function changeAtStripe(
  db: Db,
  { id }: Membership,
  change: (subscription: Stripe.Subscription) => Promise<Result<string>>,
): Promise<Result<string>> {
  return throughStripe(async () => {
    const own = await run(db.from("memberships").select("stripe_id").eq("id", id).single());
    const subscription = await stripe().subscriptions.retrieve(own.stripe_id);
    const changed =
      subscription.status === "canceled" ? refuse(409, HAS_ENDED) : await change(subscription);
    await copyCustomer(idOf(subscription.customer));
    return changed;
  });
}

export function cancelPlan(db: Db, membership: Membership): Promise<Result<string>> {
  return changeAtStripe(db, membership, async ({ id, status }) => {
    // Otherwise Stripe would go on trying the card for a month that the fan no longer wants.
    if (status === "past_due" || status === "unpaid") await cancelNow(id);
    else await stripe().subscriptions.update(id, { cancel_at_period_end: true });
    return ok("Membership cancelled");
  });
}

export async function resumePlan(db: Db, membership: Membership): Promise<Result<string>> {
  if (membership.isGift) return refuse(409, "A free month does not renew. Join to stay on.");
  return changeAtStripe(db, membership, async ({ id, cancel_at_period_end }) => {
    // Stripe's portal cancels by setting a time.
    const undo = cancel_at_period_end
      ? { cancel_at_period_end: false }
      : { cancel_at: "" as const };
    await stripe().subscriptions.update(id, undo);
    return ok("Membership resumed");
  });
}

const AT_ONCE = {
  proration_behavior: "always_invoice",
  payment_behavior: "error_if_incomplete",
} as const;

export async function changePlan(
  db: Db,
  membership: Membership,
  { tierId, price, attempt: attemptId }: z.infer<typeof tierChangeSchema>,
): Promise<Result<string>> {
  const { id, status, creator, nextTier, hasFreeMonth } = membership;
  if (status !== "active") return refuse(409, "Only an active membership can change tier.");
  if (nextTier?.id === tierId) return ok("That is already your tier");

  const offered = await attempt(db.rpc("get_tier_offer", { tier: tierId, membership: id }));
  if (!offered.ok) return offered;
  const offer = offerRow.parse(offered.value);
  const wanted = creator && (await listTiersOnSale(db, creator.id)).find((t) => t.id === tierId);
  if (!wanted || offer.price !== price) {
    return refuse(409, "That tier has just changed. Reload the page to see it.");
  }

  return changeAtStripe(db, membership, async (subscription) => {
    const item = {
      id: subscription.items.data[0]?.id,
      price_data: await monthlyPriceOf(tierId, offer),
    };
    const isAtOnce = isUpgrade(membership, wanted);
    const timing = isAtOnce ? AT_ONCE : { proration_behavior: "none" as const };
    const { discounts } = await stripe().subscriptions.update(
      subscription.id,
      { items: [item], ...timing },
      once("change tier", id, tierId, attemptId),
    );
    // An upgrade's invoice uses up a coupon that was meant for the renewal.
    if (hasFreeMonth && discounts.length === 0) await waiveNextMonth(subscription.id);
    return ok(
      isAtOnce ? `You are now in ${wanted.name}` : `Your next month will be in ${wanted.name}`,
    );
  });
}
