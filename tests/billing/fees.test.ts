import * as fc from "fast-check";
import { expect, test } from "vitest";
import { feeOn, feePercentOn } from "#app/lib/fees.ts";
import { PRICE } from "#app/lib/money.ts";
import {
  buy,
  chargesOf,
  customerOf,
  makeSeller,
  passDays,
  refresh,
  subscriptionsOf,
  withBrowser,
} from "#tests/support/billing.ts";
import { seedVideo } from "#tests/support/database.ts";
import { makeMember } from "#tests/support/members.ts";
import { stripe } from "#tests/support/stripe.ts";

const feesPaidBy = async (fan) =>
  (await chargesOf(await customerOf(fan))).map(
    ({ application_fee_amount }) => application_fee_amount,
  );

test("at any price and setting, the site's share covers the card and stays within the price", () => {
  const percent = fc.integer({ min: 0, max: 5000 }).map((hundredths) => hundredths / 100);
  const settings = fc.record({ percent, cardPercent: percent, cardFixed: fc.nat(50) });
  const prices = fc.oneof(fc.integer({ min: PRICE.min, max: 2000 }), fc.integer(PRICE));

  return fc.assert(
    fc.property(prices, settings, (price, fees) => {
      const card = Math.round((price * fees.cardPercent) / 100) + fees.cardFixed;
      const monthly = Math.round((price * feePercentOn(price, fees)) / 100);
      for (const share of [feeOn(price, fees), monthly]) {
        expect(share).toBeGreaterThanOrEqual(card);
        expect(share).toBeLessThanOrEqual(price);
      }
    }),
    { seed: 15 },
  );
});

test("a small payment leaves the site the card fee, and the creator what they were shown", async () => {
  const seller = await makeSeller({ Tip: "1", Big: "20" });
  const id = await seedVideo(seller, { audience: "buyers", price: 200 });
  const [buyer, member] = await Promise.all([withBrowser(), makeMember(seller)]);

  await buy(buyer, id);

  expect([await feesPaidBy(buyer), await feesPaidBy(member)]).toEqual([[36], [33]]);
  expect((await seller.browser.get(`/dashboard/content/${id}`)).text).toContain(
    "You get $1.64 of $2.00",
  );
  expect((await seller.browser.get(`/dashboard/memberships/${seller.basic.id}`)).text).toContain(
    "You get $0.67 of $1.00",
  );
});

test("a change of tier takes the fee for its own price", async () => {
  const seller = await makeSeller({ Tip: "1", Big: "20" });
  const [down, up] = await Promise.all([makeMember(seller, seller.plus), makeMember(seller)]);

  await down.press("switch", { tierId: seller.basic.id, price: "100" });
  await up.press("switch", { tierId: seller.plus.id, price: "2000" });
  await Promise.all([passDays(down, 32), passDays(up, 32)]);

  expect([await feesPaidBy(down), await feesPaidBy(up)]).toEqual([
    [33, 200],
    [200, 33],
  ]);
});

test("a running membership whose fee is below the card's is raised to it", async () => {
  const fan = await makeMember(await makeSeller({ Tip: "1" }));
  const [{ id }] = await subscriptionsOf(fan.customer);

  await stripe.subscriptions.update(id, { application_fee_percent: 10 });
  await refresh(fan);

  expect((await stripe.subscriptions.retrieve(id)).application_fee_percent).toBe(33);
});
