// What is done at Stripe on nobody's click. Each step is safe to repeat.
import type Stripe from "stripe";
import { z } from "zod";
import { once, stripe, stripeCodeOf, thisMinute } from "#app/platform/stripe.server.ts";
import { monthlyPrice } from "./prices.server.ts";
import type { CustomerState } from "./state.server.ts";

/** Parses `private.due_at_stripe`. */
export const dueRow = z.object({
  toCancel: z.string().array(),
  toEnd: z.string().array(),
  toRefund: z.string().array(),
  toUpgrade: z
    .object({
      subscription: z.string(),
      upgrade: z.string(),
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
  const item = { id: items.data[0]?.id, price_data };
  await stripe().subscriptions.update(id, { items: [item], proration_behavior: "none", metadata });
}

/** The mark keeps it from undoing a later change. */
async function renewAsUpgraded({ subscription, upgrade, tierId, price }: Due["toUpgrade"][number]) {
  const present = await stripe().subscriptions.retrieve(subscription);
  if (present.metadata.upgrade === upgrade) return;
  await setNextTier(present, monthlyPrice(tierId, price), { upgrade });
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

/** All of it: the creator and the site each give back their share. */
export async function refundCharge(id: string): Promise<void> {
  const { application_fee_amount: fee } = await stripe().charges.retrieve(id);
  try {
    await stripe().refunds.create(
      { charge: id, reverse_transfer: true, refund_application_fee: Boolean(fee) },
      once("refund", id, thisMinute()),
    );
  } catch (fault) {
    if (stripeCodeOf(fault) !== "charge_already_refunded") throw fault;
  }
}

export function stepsFor({ toCancel, toEnd, toRefund, toUpgrade }: Due): Promise<void>[] {
  return [
    ...toCancel.map(cancelNow),
    ...toEnd.map(endWithPeriod),
    ...toRefund.map(refundCharge),
    ...toUpgrade.map(renewAsUpgraded),
  ];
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
      const reversal = { description: "Tax", amount: payment.tax };
      await stripe().transfers.createReversal(transfer.id, reversal, once("tax", id));
    }
  }
}
