// What is done at Stripe on nobody's click. Each step is safe to repeat.
import type Stripe from "stripe";
import { z } from "zod";
import { cardPercentOn, feePercentOn } from "#app/lib/fees.ts";
import { fees, once, stripe, stripeCodeOf, thisMinute } from "#app/platform/stripe.server.ts";
import { monthlyPrice } from "./prices.server.ts";
import type { CustomerState } from "./state.server.ts";

/** Parses `private.due_at_stripe`. */
export const dueRow = z.object({
  toCancel: z.string().array(),
  toEnd: z.string().array(),
  toRefund: z.object({ charge: z.string(), used: z.number() }).array(),
  toMove: z
    .object({
      subscription: z.string(),
      payment: z.string(),
      tierId: z.string(),
      price: z.number(),
    })
    .array(),
});

type Due = z.infer<typeof dueRow>;

/** It never prorates: Stripe keeps one balance for a fan, so a credit would be paid by another creator. */
export async function setNextTier(
  { id, items }: Stripe.Subscription,
  price_data: Stripe.SubscriptionUpdateParams.Item.PriceData,
  metadata?: Stripe.MetadataParam,
): Promise<void> {
  await stripe().subscriptions.update(id, {
    items: [{ id: items.data[0]?.id, price_data }],
    application_fee_percent: feePercentOn(price_data.unit_amount ?? 0, fees()) || "",
    proration_behavior: "none",
    metadata,
  });
}

/** Renews at the tier of that payment. The mark keeps it from undoing a later change. */
async function renewAs({ subscription, payment, tierId, price }: Due["toMove"][number]) {
  const present = await stripe().subscriptions.retrieve(subscription);
  if (present.metadata.upgrade === payment) return;
  await setNextTier(present, monthlyPrice(tierId, price), { upgrade: payment });
}

export async function endWithPeriod(subscription: string): Promise<void> {
  await stripe().subscriptions.update(subscription, { cancel_at_period_end: true });
}

/** What has been paid for stays open, since access comes from payments. */
export async function cancelNow(subscription: string): Promise<void> {
  try {
    await stripe().subscriptions.cancel(subscription);
  } catch (fault) {
    if ((await stripe().subscriptions.retrieve(subscription)).status !== "canceled") throw fault;
  }
}

/** All of it but the part that was `used`. The creator and the site each give back their share. */
export async function refundCharge(id: string, used = 0): Promise<void> {
  const charge = await stripe().charges.retrieve(id);
  const amount = charge.amount - used - charge.amount_refunded;
  if (amount <= 0) return;
  const shares = {
    reverse_transfer: true,
    refund_application_fee: Boolean(charge.application_fee_amount),
  };
  // Stripe would refund a part twice, so its key must not change with the minute.
  const key = once("refund", id, amount, used > 0 ? "part" : thisMinute());
  try {
    await stripe().refunds.create({ charge: id, ...(used > 0 && { amount }), ...shares }, key);
  } catch (fault) {
    if (stripeCodeOf(fault) !== "charge_already_refunded") throw fault;
  }
}

export function stepsFor({ toCancel, toEnd, toRefund, toMove }: Due): Promise<void>[] {
  return [
    ...toCancel.map(cancelNow),
    ...toEnd.map(endWithPeriod),
    ...toRefund.map(({ charge, used }) => refundCharge(charge, used)),
    ...toMove.map(renewAs),
  ];
}

/** A membership keeps its fee, unless the card has come to cost more. */
export async function raiseLowFees({ subscriptions, memberships }: CustomerState): Promise<void> {
  for (const { stripe_id, price, status, is_gift } of memberships) {
    if (status !== "active" || is_gift || !price) continue;
    const present = subscriptions.find(({ id }) => id === stripe_id)?.application_fee_percent ?? 0;
    const least = cardPercentOn(price, fees());
    if (present >= least) continue;
    await stripe().subscriptions.update(stripe_id, { application_fee_percent: least });
  }
}

/**
 * A destination charge sends the creator its tax too, which the site must hand over. And the site
 * alone is debited for a lost dispute. Both are taken back from the transfer.
 */
export async function takeBackDues({ charges, payments }: CustomerState): Promise<void> {
  for (const { id, transfer, dispute, application_fee_amount: fee } of charges) {
    const payment = payments.find(({ charge_id }) => charge_id === id);
    if (!payment || typeof transfer !== "object") continue;

    if (dispute === "lost" && transfer.amount_reversed < transfer.amount) {
      const reversal = { description: "Lost dispute", refund_application_fee: Boolean(fee) };
      await stripe().transfers.createReversal(transfer.id, reversal, once("dispute", id));
    } else if (payment.tax > 0 && transfer.amount_reversed === 0) {
      const cardFeeOnTax = payment.fee - (fee ?? 0);
      const reversal = { description: "Tax", amount: payment.tax + cardFeeOnTax };
      await stripe().transfers.createReversal(transfer.id, reversal, once("tax", id));
    }
  }
}
