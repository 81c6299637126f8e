import Stripe from "stripe";
import { Outage } from "./outage.server.ts";
import { errorResponse } from "./responses.server.ts";
import { settings } from "./settings.server.ts";

const TIMEOUT_MS = 15_000;

/** What the webhook endpoint must be sent. Each is only a cue to fetch a customer's present state. */
export const STRIPE_EVENTS = [
  "charge.dispute.closed",
  "charge.dispute.created",
  "charge.dispute.updated",
  "charge.refunded",
  "checkout.session.completed",
  "checkout.session.expired",
  "customer.subscription.created",
  "customer.subscription.deleted",
  "customer.subscription.updated",
  "invoice.paid",
  "invoice.payment_failed",
  "refund.failed",
] as const satisfies Stripe.Event.Type[];

export const WEBHOOK_PATH = "/billing/webhook";

export const takesPayments = (): boolean => Boolean(settings().STRIPE_SECRET_KEY);

/** For the routes that exist only where the site takes payments. */
export function requirePayments(): void {
  if (!takesPayments()) throw errorResponse(404, "This site takes no payments");
}

export function createStripe(secretKey: string, apiUrl?: string): Stripe {
  const { hostname, port } = URL.parse(apiUrl ?? "") ?? {};
  return new Stripe(secretKey, {
    timeout: TIMEOUT_MS,
    maxNetworkRetries: 1,
    telemetry: false,
    ...(apiUrl && { protocol: "http", host: hostname, port }),
  });
}

let client: Stripe | undefined;

export function stripe(): Stripe {
  const { STRIPE_SECRET_KEY, STRIPE_API_URL } = settings();
  if (!STRIPE_SECRET_KEY) throw new Error("Payments are off: STRIPE_SECRET_KEY is not set.");
  return (client ??= createStripe(STRIPE_SECRET_KEY, STRIPE_API_URL));
}

const { StripeAPIError, StripeConnectionError, StripeRateLimitError } = Stripe.errors;

/** The answer to a call of Stripe. A failure that may pass by itself is thrown as an outage. */
export async function answerOf<Answer>(call: PromiseLike<Answer>): Promise<Answer> {
  try {
    return await call;
  } catch (fault) {
    const passing = [StripeAPIError, StripeConnectionError, StripeRateLimitError];
    throw passing.some((kind) => fault instanceof kind)
      ? new Outage("payment service", fault)
      : fault;
  }
}

/** Stripe's name for why it turned a call down, such as `card_declined`. */
export function stripeCodeOf(fault: unknown): string | undefined {
  return fault instanceof Stripe.errors.StripeError ? fault.code : undefined;
}
