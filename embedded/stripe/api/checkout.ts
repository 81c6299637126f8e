import { z } from "zod";
import { expire } from "../billing/checkout.ts";
import { MINIMUM_CHARGE } from "../billing/prices.ts";
import type { Price, Split, Trial } from "../records.ts";
import { Refusal } from "../refusal.ts";
import { db, fresh } from "../state.ts";
import { DAY, MINUTE, now } from "../time.ts";
import { sessionView } from "../views.ts";
import { productName } from "./catalogue.ts";
import { endpoint } from "./endpoint.ts";
import {
  address,
  flag,
  flexibleBilling,
  integer,
  knownCustomer,
  metadata,
  monthlyPrice,
  none,
  pageOf,
  paging,
  percent,
  priceFrom,
  text,
} from "./parameters.ts";

const SESSIONS = "/v1/checkout/sessions";
const PRICE_PARAM = "line_items[0][price_data]";

const transfer_data = z.strictObject({ destination: text });

const price_data = monthlyPrice
  .partial({ product: true, recurring: true })
  .extend({ product_data: z.strictObject({ name: productName }).optional() });

const newSession = z.strictObject({
  customer: text,
  mode: z.enum(["payment", "subscription"]),
  line_items: z.tuple([z.strictObject({ quantity: integer(1, 1), price_data })]),
  allowed_payment_method_types: z.tuple([z.literal("card")]).optional(),
  adaptive_pricing: z.strictObject({ enabled: z.literal("false") }).optional(),
  success_url: address,
  cancel_url: address.optional(),
  expires_at: integer().optional(),
  metadata,
  automatic_tax: z
    .strictObject({
      enabled: flag,
      liability: z.strictObject({ type: z.literal("self") }).optional(),
    })
    .optional(),
  customer_update: z.strictObject({ address: z.literal("auto") }).optional(),
  payment_intent_data: z
    .strictObject({
      application_fee_amount: integer().optional(),
      transfer_data,
      description: text.max(1000).optional(),
    })
    .optional(),
  subscription_data: z
    .strictObject({
      application_fee_percent: percent.optional(),
      transfer_data,
      billing_mode: flexibleBilling,
      trial_end: integer().optional(),
      trial_period_days: integer(1, 730).optional(),
      metadata,
    })
    .optional(),
});

type NewSession = z.infer<typeof newSession>;

function priceOf({ mode, line_items: [{ price_data: given }] }: NewSession): Price {
  if (Boolean(given.recurring) !== (mode === "subscription")) {
    const kind = given.recurring ? "recurring" : "one-time";
    throw new Refusal(`A ${kind} price does not suit ${mode} mode.`, { param: "line_items" });
  }
  if (given.unit_amount < MINIMUM_CHARGE) {
    throw new Refusal(`The total must be at least ${MINIMUM_CHARGE} of the smallest unit.`, {
      code: "amount_too_small",
    });
  }

  const made = given.product_data && db.products.save({ ...fresh("prod"), ...given.product_data });
  const product = given.product ?? made?.id;
  if (!product || (given.product && made)) {
    throw new Refusal("Give exactly one of product and product_data.", { param: PRICE_PARAM });
  }
  return priceFrom({ ...given, product }, PRICE_PARAM);
}

function splitOf(params: NewSession): Split {
  const [own, foreign] =
    params.mode === "payment"
      ? (["payment_intent_data", "subscription_data"] as const)
      : (["subscription_data", "payment_intent_data"] as const);
  if (params[foreign]) {
    throw new Refusal(`${foreign} cannot be used in ${params.mode} mode.`, { param: foreign });
  }

  const param = `${own}[transfer_data][destination]`;
  const destination = params[own]?.transfer_data.destination;
  if (!destination) {
    throw new Refusal(`Missing required param: ${param}.`, { code: "parameter_missing", param });
  }
  if (!db.accounts.get(destination, param).isOnboarded) {
    throw new Refusal(`The account ${destination} cannot receive transfers yet.`, {
      code: "insufficient_capabilities_for_transfer",
      param,
    });
  }
  return {
    destination,
    feeAmount: params.payment_intent_data?.application_fee_amount,
    feePercent: params.subscription_data?.application_fee_percent,
  };
}

function expiryOf({ expires_at = now() + DAY }: NewSession): number {
  const life = expires_at - now();
  if (life < 30 * MINUTE || life > DAY) {
    throw new Refusal("expires_at must be 30 minutes to 24 hours away.", { param: "expires_at" });
  }
  return expires_at;
}

function trialOf({ subscription_data }: NewSession): Trial | undefined {
  const { trial_end: end, trial_period_days: days } = subscription_data ?? {};
  const param = "subscription_data[trial_end]";
  if (end === undefined) return days === undefined ? undefined : { days };
  if (days) throw new Refusal("Give only one of trial_end and trial_period_days.", { param });
  if (end < now() + 2 * DAY)
    throw new Refusal("trial_end must be at least 48 hours away.", { param });
  return { end };
}

function isTaxed({ automatic_tax, customer_update }: NewSession): boolean {
  if (automatic_tax?.enabled && !customer_update) {
    throw new Refusal("The customer has no address to tax by: set customer_update[address].", {
      code: "customer_tax_location_invalid",
    });
  }
  return automatic_tax?.enabled ?? false;
}

const sessionFilter = paging.extend({
  customer: text.optional(),
  status: z.enum(["open", "complete", "expired"]).optional(),
});

export const checkout = [
  endpoint("post", SESSIONS, newSession, (params) =>
    sessionView(
      db.sessions.save({
        ...fresh("cs_test"),
        customer: knownCustomer(params.customer),
        mode: params.mode,
        status: "open",
        price: priceOf(params),
        isTaxed: isTaxed(params),
        split: splitOf(params),
        description: params.payment_intent_data?.description ?? null,
        successUrl: params.success_url,
        cancelUrl: params.cancel_url ?? null,
        expiresAt: expiryOf(params),
        paymentIntent: null,
        subscription: null,
        metadata: params.metadata,
        subscriptionMetadata: params.subscription_data?.metadata ?? {},
        trial: trialOf(params),
      }),
    ),
  ),

  endpoint("get", SESSIONS, sessionFilter, (params) =>
    pageOf(SESSIONS, db.sessions.list(knownCustomer(params.customer)), params, {
      view: sessionView,
      where: ({ status }) => status === (params.status ?? status),
    }),
  ),

  endpoint("get", `${SESSIONS}/:id`, none, (_, id) => sessionView(db.sessions.get(id))),

  endpoint("post", `${SESSIONS}/:id/expire`, none, (_, id) => {
    const session = db.sessions.get(id);
    if (session.status !== "open") {
      throw new Refusal(`Only an open session can be expired, and this one is ${session.status}.`);
    }
    return sessionView(expire(session));
  }),
];
