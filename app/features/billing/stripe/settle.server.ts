// What is done at Stripe on nobody's click. Each step is safe to repeat.
import { once, stripe, stripeCodeOf, thisMinute } from "#app/platform/stripe.server.ts";
import type { CustomerState } from "./state.server.ts";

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
