import { json } from "@remix-run/node";
import { receiveEvent } from "#app/features/billing/stripe/events.server.ts";
import { endpoint, readBody, valueOrThrow } from "#app/platform/api.server.ts";
import { requirePayments } from "#app/platform/stripe.server.ts";

export const action = endpoint("POST", async ({ request }) => {
  requirePayments();
  const signature = request.headers.get("Stripe-Signature") ?? "";
  valueOrThrow(await receiveEvent(await readBody(request), signature));
  return json({ message: "Received" });
});
export const loader = action;
