// Coming back from one of Stripe's pages. The address proves nothing: Stripe is asked.
import { localPath } from "#app/lib/addresses.ts";
import { ok } from "#app/lib/result.ts";
import { refusingOnOutage } from "#app/platform/outage.server.ts";
import { countAttempt } from "#app/platform/rate-limits.server.ts";
import { settings } from "#app/platform/settings.server.ts";
import { throughStripe } from "#app/platform/stripe.server.ts";
import { findCustomer } from "./stripe/customers.server.ts";
import { copyCustomer } from "./stripe/sync.server.ts";

export function returnUrl(to: string, { hasPaid = false } = {}): string {
  const query = new URLSearchParams({ to, ...(hasPaid && { from: "checkout" }) });
  return `${settings().SITE_URL}/billing/return?${query}`;
}

async function lastCheckoutWasPaid(fanId: string) {
  const customer = await findCustomer(fanId);
  const state = customer ? await copyCustomer(customer) : null;
  const last = state?.sessions.find(({ status }) => status === "complete");
  return ok(last?.payment_status === "paid");
}

/** Where to go on to, and what to say there. */
export async function comeBack(
  fanId: string,
  url: string,
  clientAddress: string,
): Promise<{ to: string; toast: string | null }> {
  const query = new URL(url).searchParams;
  const to = localPath(query.get("to"), "/subscriptions");

  const allowed = await countAttempt("billing", clientAddress);
  const paid = allowed.ok
    ? await refusingOnOutage("Asking Stripe", () => throughStripe(() => lastCheckoutWasPaid(fanId)))
    : allowed;
  if (query.get("from") !== "checkout") return { to, toast: null };
  return {
    to,
    toast:
      paid.ok && paid.value
        ? "Payment received. Thank you!"
        : "Stripe has not confirmed a payment yet. If you paid, reload this page in a moment.",
  };
}
