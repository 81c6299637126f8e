import { emit } from "../events.ts";
import type { Card, Charge, Split, Transfer } from "../records.ts";
import { Refusal } from "../refusal.ts";
import { db, fresh, newId } from "../state.ts";
import { chargeView, disputeView } from "../views.ts";
import { percentOf } from "./prices.ts";

type Payment = Pick<Charge, "customer" | "paymentIntent" | "description" | "currency" | "amount">;

function transferOf(amount: number, { destination, feeAmount, feePercent }: Split): Transfer {
  const fee = feePercent === undefined ? feeAmount : percentOf(amount, feePercent);
  return {
    id: newId("tr"),
    destination,
    reversed: 0,
    fee: fee === undefined ? null : Math.min(fee, amount),
    feeRefunded: 0,
  };
}

/** A declined attempt leaves a charge too, unpaid. */
export function chargeCard(card: Card, payment: Payment, split: Split | null, at: number): Charge {
  const isPaid = card === "works";
  const transfer = isPaid && split ? transferOf(payment.amount, split) : null;
  return db.charges.save({
    ...fresh("ch", at),
    ...payment,
    isPaid,
    refunded: 0,
    transfer,
    dispute: null,
  });
}

/** Takes back an amount, or all that is left, from the connected account, and says how much. */
export function reverseTransfer(charge: Charge, refundsFee: boolean, amount?: number): number {
  const { transfer } = charge;
  if (!transfer) throw new Refusal(`Charge ${charge.id} has no transfer to reverse.`);

  const left = charge.amount - transfer.reversed;
  const reversing = amount ?? left;
  if (left === 0) throw new Refusal(`The transfer ${transfer.id} is already fully reversed.`);
  if (reversing > left) {
    throw new Refusal(`Only ${left} of ${transfer.id} is left to reverse.`, { param: "amount" });
  }

  if (refundsFee) {
    if (!transfer.fee) throw new Refusal(`Charge ${charge.id} has no application fee to refund.`);
    const share = Math.round((transfer.fee * reversing) / charge.amount);
    transfer.feeRefunded = reversing === left ? transfer.fee : transfer.feeRefunded + share;
  }
  transfer.reversed += reversing;
  db.charges.save(charge);
  return reversing;
}

export function refund(
  charge: Charge,
  amount: number,
  reversesTransfer: boolean,
  refundsFee: boolean,
): void {
  const { id, dispute, transfer } = charge;
  const left = charge.amount - charge.refunded;
  if (!charge.isPaid) throw new Refusal(`Charge ${id} failed, so there is nothing to refund.`);
  if (left === 0) {
    throw new Refusal(`Charge ${id} has already been refunded.`, {
      code: "charge_already_refunded",
    });
  }
  if (amount > left) {
    throw new Refusal(`Only ${left} of ${id} is left to refund.`, { param: "amount" });
  }
  if (dispute && dispute.status !== "won") {
    throw new Refusal(`Charge ${id} is disputed, and cannot be refunded.`, {
      code: "charge_disputed",
    });
  }
  if (refundsFee && !reversesTransfer) {
    throw new Refusal("The fee of a destination charge is refunded only with reverse_transfer.");
  }

  if (reversesTransfer) {
    const unreversed = charge.amount - (transfer?.reversed ?? 0);
    reverseTransfer(charge, refundsFee, amount === left ? undefined : Math.min(amount, unreversed));
  }
  charge.refunded += amount;
  emit("charge.refunded", charge.customer, chargeView(db.charges.save(charge)));
}

/** The transfer stays as it is: with a destination charge, the loss is the platform's. */
export function openDispute(charge: Charge): void {
  if (!charge.isPaid || charge.dispute) throw new Refusal(`${charge.id} cannot be disputed.`);
  charge.dispute = { ...fresh("du"), status: "needs_response" };
  emit("charge.dispute.created", charge.customer, disputeView(db.charges.save(charge)));
}

export function closeDispute(charge: Charge, outcome: "won" | "lost"): void {
  if (charge.dispute?.status !== "needs_response") {
    throw new Refusal(`${charge.id} has no open dispute.`);
  }
  charge.dispute.status = outcome;
  emit("charge.dispute.closed", charge.customer, disputeView(db.charges.save(charge)));
}
