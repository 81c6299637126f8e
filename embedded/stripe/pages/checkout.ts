import { pay } from "../billing/checkout.ts";
import { taxOn, TEST_TAX_LABEL } from "../billing/prices.ts";
import type { Session } from "../records.ts";
import { db } from "../state.ts";
import { hostedPage, type Outcome } from "./hosted.ts";
import { amounts, button, html } from "./html.ts";

const title = "Test payment: no money moves";

function show(session: Session, wasDeclined = false): Outcome {
  const { id, status, mode, price, cancelUrl } = session;
  if (status === "complete") {
    return { redirect: session.successUrl.replaceAll("{CHECKOUT_SESSION_ID}", id) };
  }

  const back = cancelUrl && html`<a href="${cancelUrl}">Back</a>`;
  if (status === "expired") {
    return {
      status: 410,
      title,
      body: html`<p>This checkout has expired.</p>
        ${back}`,
    };
  }

  const tax = session.isTaxed ? taxOn(price.unitAmount) : null;
  const body = html`
    ${wasDeclined && html`<p role="alert">The test card was declined. Nothing was charged.</p>`}
    ${amounts(price.currency, [
      [db.products.get(price.product).name, price.unitAmount],
      [TEST_TAX_LABEL, tax],
      [mode === "subscription" ? "Total each month" : "Total", price.unitAmount + (tax ?? 0)],
      ["Due today", session.trial ? 0 : null],
    ])}
    ${button("Pay", "card", "works", "primary")}
    ${button("Try a declined card", "card", "declined")} ${back}
  `;
  return { status: wasDeclined ? 402 : 200, title, body };
}

export const checkoutPage = hostedPage("checkout", db.sessions, {
  show,
  submit(session, fields) {
    const card = fields.get("card") === "declined" ? "declined" : "works";
    if (session.status === "open") pay(session, card);
    return show(session, card === "declined");
  },
});
