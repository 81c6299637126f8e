// Coming back from one of Stripe's pages. The address proves nothing: Stripe is asked.
import { localPath } from "#app/lib/addresses.ts";
import { done, type Result } from "#app/lib/result.ts";
import { refusingOnOutage } from "#app/platform/outage.server.ts";
import { countAttempt } from "#app/platform/rate-limits.server.ts";
import { settings } from "#app/platform/settings.server.ts";
import { throughStripe } from "#app/platform/stripe.server.ts";
import type { Db } from "#app/platform/supabase.server.ts";
import { HISTORY_PATH } from "./billing.ts";
import { listPurchases } from "./payments.server.ts";
import { findCustomer } from "./stripe/customers.server.ts";
import { settleCustomer } from "./stripe/sync.server.ts";

export function returnUrl(to: string, { hasPaid = false } = {}): string {
  const query = new URLSearchParams({ to, ...(hasPaid && { from: "checkout" }) });
  return `${settings().SITE_URL}/billing/return?${query}`;
}

const RECENT_MS = 15 * 60_000;
const UNCONFIRMED =
  "Stripe has not confirmed a payment yet. If you paid, reload this page in a moment.";

const CARRIED_OVER = "You have joined. Your first payment is when your present access ends.";

async function catchUp(fanId: string): Promise<Result> {
  const customer = await findCustomer(fanId);
  if (customer) await settleCustomer(customer);
  return done;
}

/** Where to go on to, and what to say there. If Stripe is silent, its webhook will do the rest. */
export async function comeBack(
  db: Db,
  fanId: string,
  { url, clientAddress }: { url: string; clientAddress: string },
): Promise<{ to: string; toast: string | null }> {
  if ((await countAttempt("billing", clientAddress)).ok) {
    await refusingOnOutage("Asking Stripe", () => throughStripe(() => catchUp(fanId)));
  }

  const query = new URL(url).searchParams;
  const to = localPath(query.get("to"), "/subscriptions");
  if (query.get("from") !== "checkout") return { to, toast: null };

  const { items } = await listPurchases(db, { size: 5 });
  const [last] = items;
  if (!last || Date.now() - Date.parse(last.createdAt) > RECENT_MS)
    return { to, toast: UNCONFIRMED };
  // Stripe counts whole seconds, so the newest may be any of those that share its time.
  if (
    items.some(
      ({ createdAt, owed, refunded }) => owed + refunded > 0 && createdAt === last.createdAt,
    )
  ) {
    return {
      to: HISTORY_PATH,
      toast: "That was no longer available, so your payment is being refunded.",
    };
  }
  return { to, toast: last.amount > 0 ? "Payment received. Thank you!" : CARRIED_OVER };
}
