import type Stripe from "stripe";
import { createStripe, WEBHOOK_PATH } from "#app/platform/stripe.server.ts";

const { SITE_URL, STRIPE_API_URL, STRIPE_SECRET_KEY, STRIPE_WEBHOOK_SECRET } = process.env;
// Without that address, the SDK would call Stripe itself.
if (!STRIPE_API_URL) throw new Error("The stack has no Stripe stand-in.");

export const stripe = createStripe(STRIPE_SECRET_KEY, STRIPE_API_URL);

async function control(method: "GET" | "POST", path: string, fields?: Record<string, string>) {
  const response = await fetch(`${STRIPE_API_URL}/test${path}`, {
    method,
    headers: { Authorization: `Bearer ${STRIPE_SECRET_KEY}` },
    body: fields && new URLSearchParams(fields),
  });
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.error.message);
  return reply;
}

/** Presses a hosted page's main button, and gives the address that it leads to. */
async function press(url: string): Promise<string> {
  const response = await fetch(url, { method: "POST", redirect: "manual" });
  await response.body?.cancel();
  const location = response.headers.get("Location");
  if (!location) throw new Error(`${url} answered ${response.status}`);
  return location;
}

/** What a person, a bank or time would do at Stripe. Each touches one customer or account alone. */
export const standIn = {
  /** Gives the success URL, and does not visit it. */
  pay: (checkoutUrl: string) => press(checkoutUrl),

  /** Gives the return URL. */
  onboard: (linkUrl: string) => press(linkUrl),

  /** Moves the customer's history into the past, and then does what has fallen due. */
  async age(customerId: string, days: number) {
    await control("POST", `/customers/${customerId}/age`, { days: String(days) });
  },

  /** The card is tried at once on whatever is past due. */
  async setCard(customerId: string, card: "works" | "declined") {
    await control("POST", `/customers/${customerId}/card`, { card });
  },

  async dispute(chargeId: string) {
    await control("POST", `/charges/${chargeId}/dispute`);
  },

  async closeDispute(chargeId: string, outcome: "won" | "lost") {
    await control("POST", `/charges/${chargeId}/close_dispute`, { outcome });
  },

  /** From now on, the customer's events are listed but never sent. */
  async hold(customerId: string) {
    await control("POST", `/customers/${customerId}/hold`);
  },

  /** Oldest first. */
  eventsOf: (customerId: string): Promise<Stripe.Event[]> =>
    control("GET", `/customers/${customerId}/events`),

  deliver(event: Stripe.Event): Promise<Response> {
    const payload = JSON.stringify(event);
    const signature = stripe.webhooks.generateTestHeaderString({
      payload,
      secret: STRIPE_WEBHOOK_SECRET,
    });
    return fetch(SITE_URL + WEBHOOK_PATH, {
      method: "POST",
      headers: { "Content-Type": "application/json", "Stripe-Signature": signature },
      body: payload,
    });
  },
};
