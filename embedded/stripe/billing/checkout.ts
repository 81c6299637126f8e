import { emit } from "../events.ts";
import type { Card, Session } from "../records.ts";
import { db, newId } from "../state.ts";
import { now } from "../time.ts";
import { sessionView } from "../views.ts";
import { chargeCard } from "./charges.ts";
import { taxOn } from "./prices.ts";
import { subscribe } from "./subscriptions.ts";

/** Completes an open session, unless the card is declined. */
export function pay(session: Session, card: Card): void {
  const { customer, price, isTaxed, split, description } = session;

  if (session.mode === "subscription" && card === "works") {
    const metadata = session.subscriptionMetadata;
    const terms = { customer, price, card, isTaxed, split, metadata };
    session.subscription = subscribe(terms, session.trial).id;
  } else {
    const paymentIntent = (session.paymentIntent ??= newId("pi"));
    const amount = price.unitAmount + (isTaxed ? taxOn(price.unitAmount) : 0);
    const payment = { customer, paymentIntent, description, currency: price.currency, amount };
    chargeCard(card, payment, split, now());
  }

  if (card === "works") {
    session.status = "complete";
    emit("checkout.session.completed", customer, sessionView(session));
  }
  db.sessions.save(session);
}

export function expire(session: Session): Session {
  const expired = db.sessions.save({ ...session, status: "expired" });
  emit("checkout.session.expired", session.customer, sessionView(expired));
  return expired;
}
