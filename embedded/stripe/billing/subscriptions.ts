import { emit } from "../events.ts";
import type { Card, Invoice, Subscription, Trial } from "../records.ts";
import { db, fresh, newId } from "../state.ts";
import { DAY, dayOfMonth, monthAfter, now } from "../time.ts";
import { subscriptionView } from "../views.ts";
import { bill, cardOf, collect, lineOf } from "./invoices.ts";

type Terms = Pick<Subscription, "customer" | "price" | "card" | "isTaxed" | "split" | "metadata">;

export function announce(
  change: "created" | "updated" | "deleted",
  subscription: Subscription,
): Subscription {
  emit(`customer.subscription.${change}`, subscription.customer, subscriptionView(subscription));
  return db.subscriptions.save(subscription);
}

function billPeriod(subscription: Subscription, reason: Invoice["reason"]): boolean {
  const { price, period, status } = subscription;
  const line =
    status === "trialing"
      ? lineOf("Free trial of", price, 0, period)
      : lineOf("A month of", price, price.unitAmount, period);
  return bill(subscription, reason, [line], period.start);
}

const endOf = (trial: Trial, start: number): number =>
  "end" in trial ? trial.end : start + trial.days * DAY;

export function subscribe(
  terms: Terms,
  trial?: Trial & { endsSubscription?: boolean },
): Subscription {
  const start = now();
  const end = trial ? endOf(trial, start) : monthAfter(start, dayOfMonth(start));
  const subscription: Subscription = {
    ...fresh("sub", start),
    ...terms,
    status: trial ? "trialing" : "active",
    itemId: newId("si"),
    period: { start, end },
    billingDay: dayOfMonth(trial ? end : start),
    trialEnd: trial ? end : null,
    cancelAt: trial?.endsSubscription ? end : null,
    cancelAtPeriodEnd: trial?.endsSubscription ?? false,
    discount: null,
  };
  billPeriod(subscription, "subscription_create");
  return announce("created", subscription);
}

export function cancel(subscription: Subscription): Subscription {
  return announce("deleted", { ...subscription, status: "canceled" });
}

/** Renews it or ends it. One that went unpaid for a whole period has run out of retries. */
export function closePeriod(subscription: Subscription): Subscription {
  const { status, cancelAt, period, billingDay } = subscription;
  if (cancelAt !== null || status === "past_due" || !cardOf(subscription)) {
    return cancel(subscription);
  }

  subscription.status = "active";
  subscription.period = { start: period.end, end: monthAfter(period.end, billingDay) };
  if (!billPeriod(subscription, "subscription_cycle")) subscription.status = "past_due";
  return announce("updated", subscription);
}

function retryPayment(subscription: Subscription): void {
  const unpaid = db.invoices
    .list(subscription.customer)
    .find((invoice) => invoice.subscription === subscription.id && !invoice.paidAt);
  if (unpaid && collect(unpaid, subscription, now())) {
    announce("updated", { ...subscription, status: "active" });
  }
}

/** Makes it the card for all that the customer pays, and tries it on whatever is past due. */
export function setCard(customerId: string, card: Card): void {
  db.customers.save({ ...db.customers.get(customerId), card });
  for (const subscription of db.subscriptions.list(customerId)) {
    subscription.card = null;
    db.subscriptions.save(subscription);
    if (subscription.status === "past_due") retryPayment(subscription);
  }
}
