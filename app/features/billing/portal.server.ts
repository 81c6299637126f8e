import { ok, refuse, type Result } from "#app/lib/result.ts";
import { allOf, once, stripe, thisMinute, throughStripe } from "#app/platform/stripe.server.ts";
import { returnUrl } from "./return.server.ts";
import { findCustomer } from "./stripe/customers.server.ts";

const OURS = { madeBy: "marquee" };

/** Our own, since the account's default might let a fan change to any price, or cancel for a credit. */
async function configuration(): Promise<string> {
  const { configurations } = stripe().billingPortal;
  const existing = await allOf(configurations.list({ active: true }));
  const found = existing.find(({ metadata }) => metadata?.madeBy === OURS.madeBy);
  if (found) return found.id;

  const features = {
    payment_method_update: { enabled: true },
    invoice_history: { enabled: true },
    subscription_cancel: { enabled: true, mode: "at_period_end" },
  } as const;
  return (await configurations.create({ features, metadata: OURS }, once("portal", thisMinute())))
    .id;
}

/** Gives the address of Stripe's page for the fan's card and invoices. */
export function openPortal(fanId: string, backTo: string): Promise<Result<string>> {
  return throughStripe(async () => {
    const customer = await findCustomer(fanId);
    if (!customer) return refuse(404, "You have not paid for anything yet.");

    const { url } = await stripe().billingPortal.sessions.create({
      customer,
      configuration: await configuration(),
      return_url: returnUrl(backTo),
    });
    return ok(url);
  });
}
