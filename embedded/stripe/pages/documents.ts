import { TEST_TAX_LABEL } from "../billing/prices.ts";
import { db } from "../state.ts";
import { hostedPage } from "./hosted.ts";
import { amounts, dateOf, html } from "./html.ts";

export const receiptPage = hostedPage("receipts", db.charges, {
  show({ id, created, isPaid, description, currency, amount, refunded }) {
    const body = html`
      <p>${isPaid ? "Paid" : "Declined"} on ${dateOf(created)}<br /><small>${id}</small></p>
      ${amounts(currency, [
        [description ?? "Payment", amount],
        ["Refunded", -refunded || null],
        ["Total paid", isPaid ? amount - refunded : 0],
      ])}
    `;
    return { title: "Test receipt", body };
  },
});

export const invoicePage = hostedPage("invoices", db.invoices, {
  show({ id, created, paidAt, currency, lines, discount, tax, total, amountDue }) {
    const state = paidAt ? `Paid on ${dateOf(paidAt)}` : `Unpaid since ${dateOf(created)}`;
    const body = html`
      <p>${state}<br /><small>${id}</small></p>
      ${amounts(currency, [
        ...lines.map(({ description, period, amount }): [string, number] => [
          `${description}, ${dateOf(period.start)} to ${dateOf(period.end)}`,
          amount,
        ]),
        ["Discount", -discount || null],
        [TEST_TAX_LABEL, tax],
        ["Carried between invoices", amountDue - total || null],
        [paidAt ? "Total paid" : "Total due", amountDue],
      ])}
    `;
    return { title: "Test invoice", body };
  },
});
