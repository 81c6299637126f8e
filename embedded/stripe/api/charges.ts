import type Stripe from "stripe";
import { z } from "zod";
import { refund, reverseTransfer } from "../billing/charges.ts";
import { noSuch } from "../refusal.ts";
import { db, fresh } from "../state.ts";
import { chargeView, disputeView, listOf, type Served } from "../views.ts";
import { endpoint } from "./endpoint.ts";
import { flag, integer, knownCustomer, pageOf, paging, text } from "./parameters.ts";

const chargeFilter = paging.extend({
  customer: text.optional(),
  expand: z.literal("data.transfer").array().optional(),
});

const expansion = z.strictObject({ expand: z.literal("transfer").array().optional() });

const newRefund = z.strictObject({
  charge: text,
  amount: integer(1).optional(),
  reverse_transfer: flag.default(false),
  refund_application_fee: flag.default(false),
});

const newReversal = z.strictObject({
  amount: integer(1).optional(),
  refund_application_fee: flag.default(false),
  description: text.optional(),
});

export const charges = [
  endpoint("get", "/v1/charges", chargeFilter, (params) =>
    pageOf("/v1/charges", db.charges.list(knownCustomer(params.customer)), params, {
      view: (charge) => chargeView(charge, Boolean(params.expand)),
    }),
  ),

  endpoint("get", "/v1/charges/:id", expansion, ({ expand }, id) =>
    chargeView(db.charges.get(id), Boolean(expand)),
  ),

  endpoint("get", "/v1/disputes", paging.extend({ charge: text }), (params) => {
    const charge = db.charges.get(params.charge, "charge");
    return listOf(charge.dispute ? [disputeView(charge)] : [], "/v1/disputes");
  }),

  endpoint("post", "/v1/refunds", newRefund, (params): Served<Stripe.Refund> => {
    const charge = db.charges.get(params.charge, "charge");
    const amount = params.amount ?? charge.amount - charge.refunded;
    refund(charge, amount, params.reverse_transfer, params.refund_application_fee);
    return {
      ...fresh("re"),
      object: "refund",
      status: "succeeded",
      charge: charge.id,
      payment_intent: charge.paymentIntent,
      amount,
      currency: charge.currency,
    };
  }),

  endpoint(
    "post",
    "/v1/transfers/:id/reversals",
    newReversal,
    (params, id): Served<Stripe.TransferReversal> => {
      const charge = db.charges.list().find(({ transfer }) => transfer?.id === id);
      if (!charge) throw noSuch("transfer", id);
      return {
        ...fresh("trr"),
        object: "transfer_reversal",
        transfer: id,
        amount: reverseTransfer(charge, params.refund_application_fee, params.amount),
        currency: charge.currency,
      };
    },
  ),
];
