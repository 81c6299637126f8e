import { expect, test } from "vitest";
import { WEEKDAYS } from "#app/features/calls/hours.ts";
import { chargesOf, customerOf, refundsOf, withBrowser } from "#tests/support/billing.ts";
import { Browser } from "#tests/support/browser.ts";
import { bookPaid, invitationsTo, makeHost, slotIn, startIn } from "#tests/support/calls.ts";
import { sql } from "#tests/support/database.ts";
import { block, leave, suspend } from "#tests/support/dealings.ts";
import { startSecondSite } from "#tests/support/second-site.ts";
import { standIn } from "#tests/support/stripe.ts";

const textAt = async ({ browser }, path) => (await browser.get(path)).text;
const chargeOf = async (fan) => (await chargesOf(await customerOf(fan)))[0].id;
const cancellationTo = async (person) =>
  (await invitationsTo(person)).find(({ method }) => method === "CANCEL")?.text;

test("a move that ends the right to a refund asks first, and says what is lost", async () => {
  const host = await makeHost(Object.fromEntries(WEEKDAYS.map((day) => [day, "0-24"])));
  const fan = await bookPaid(host);
  const start = new Date((Math.floor(Date.now() / 3600_000) + 3) * 3600_000).toISOString();
  expect(await textAt(fan, fan.path)).toContain("You get $20.00 back");
  expect(await textAt(host, fan.path)).toContain("The fan gets $20.00 back");

  const question = await fan.browser.post(`${fan.path}/move`, { intent: "move", start });

  expect(question.text).toContain("you get no refund of your $20.00");
  expect(question.valueOf("start")).toBe(start);
  expect(await textAt(fan, fan.path)).toContain("You get $20.00 back");

  const moved = await fan.browser.submit(`${fan.path}/move`, { start, givesUpRefund: "on" });
  expect(moved.text).toContain("You get none of your $20.00 back");
});

test("the booking panel states the rule for refunds, and that tax is added", async () => {
  const [host, fan, taxed] = await Promise.all([
    makeHost(),
    withBrowser(),
    startSecondSite({ STRIPE_TAX: "on" }),
  ]);
  await using cleanUp = new AsyncDisposableStack();
  cleanUp.defer(async () => void (await taxed.stop()));
  const path = `/user/${host.username}/call`;

  const { text } = await (await Browser.signedInAs(fan, taxed.site)).get(path);

  expect(text).toContain("30 minutes · $20.00 + tax");
  expect(text).toContain("Pay $20.00 + tax and Book");
  expect(text).toContain("You are refunded unless they contest it within three days");
  expect(await textAt(fan, path)).toContain("Pay $20.00 and Book");
});

test("a call says Refunded only once Stripe has refunded it", async () => {
  const fan = await bookPaid(await makeHost());
  const customer = await customerOf(fan);
  await using connection = new AsyncDisposableStack();
  const holder = connection.adopt(await sql.reserve(), async (held) => {
    await held`rollback`;
    held.release();
  });
  // Each reading of Stripe begins by writing this row, so the refund waits.
  await holder`begin`;
  await holder`select from customers where stripe_id = ${customer} for no key update`;

  const { text } = await fan.browser.submit(fan.path, { intent: "cancel", expectsRefund: "on" });

  expect(text).toContain("CancelledBeing refunded");
  await connection.disposeAsync();
  await expect.poll(() => textAt(fan, fan.path)).toContain("CancelledRefunded");
  expect(await refundsOf(fan)).toEqual([2000]);
});

test("a partial refund is shown as one, and cancelling brings back the rest", async () => {
  const fan = await bookPaid(await makeHost());

  // The stand-in refunds only in full, so a late reading of it would undo this.
  async function readPartlyRefunded() {
    await sql`update payments set refunded = 500 where fan_id = ${fan.id}`;
    return textAt(fan, fan.path);
  }

  await expect.poll(readPartlyRefunded).toMatch(/\$5\.00 refunded.*You get \$15\.00 back/);
});

test("a dispute is shown as one, in the page and the mail", async () => {
  const host = await makeHost();
  const fan = await bookPaid(host);

  await standIn.dispute(await chargeOf(fan));

  await expect.poll(() => textAt(fan, fan.path)).toContain("CancelledDisputed");
  await expect.poll(() => cancellationTo(fan)).toContain("payment of $20.00 is disputed");
  await standIn.closeDispute(await chargeOf(fan), "lost");
  await expect.poll(() => textAt(host, fan.path)).toContain("CancelledCharged back");
});

test.concurrent.for([
  ["blocks the fan", block],
  ["deletes their account", leave],
  ["is suspended", suspend],
])("a call under way is refunded when the creator %s", async ([, act], { expect }) => {
  const host = await makeHost();
  const fan = await bookPaid(host);
  await startIn(fan.callId, "-5 min");

  await act(host, fan);

  await expect.poll(() => refundsOf(fan)).toEqual([2000]);
  await expect.poll(() => cancellationTo(fan)).toMatch(/\$20\.00 (is being|has been) refunded/);
});

test("a fan gets nothing back by blocking during the call, nor when blocked after it", async () => {
  const host = await makeHost();
  const [during, after] = [await bookPaid(host), await bookPaid(host, slotIn(4))];
  await startIn(during.callId, "-5 min");
  await startIn(after.callId, "-1 hour");

  await block(during, host);
  await block(host, after);

  for (const fan of [during, after]) {
    expect(await textAt(fan, fan.path)).not.toMatch(/Cancelled|Being refunded|Refunded/);
  }
});

test("a call that the fan's suspension cancels is refunded, however late", async () => {
  const fan = await bookPaid(await makeHost());
  await startIn(fan.callId, "2 hours");

  await suspend(fan);

  await expect.poll(() => refundsOf(fan)).toEqual([2000]);
});
