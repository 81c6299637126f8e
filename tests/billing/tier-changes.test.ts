import { beforeAll, expect, test } from "vitest";
import {
  makeSeller,
  passDays,
  payAt,
  refresh,
  refundsOf,
  subscriptionsOf,
  tiersOf,
} from "#tests/support/billing.ts";
import { sql } from "#tests/support/database.ts";
import { levelAt, makeMember } from "#tests/support/members.ts";

let creator, levelOf;

beforeAll(async () => {
  creator = await makeSeller();
  levelOf = await levelAt(creator);
});

const moveTo = ({ id, price }) => ({ tierId: id, price: String(price) });
const askToUpgrade = (fan, { id }) => fan.browser.post(fan.plan, { intent: "upgrade", tierId: id });
const upgrade = async (fan, tier) => payAt(fan, await askToUpgrade(fan, tier));

test("an upgrade costs the difference once and starts at once; a downgrade waits for the renewal", async () => {
  const fan = await makeMember(creator);
  const [first, second] = await Promise.all([1, 2].map(() => askToUpgrade(fan, creator.plus)));
  expect([second.location, await levelOf(fan)]).toEqual([first.location, 1]);

  expect((await payAt(fan, first)).text).toMatch(/Plus\$9\.99\/monthRenews on [^.]*Plus perk/);
  expect((await askToUpgrade(fan, creator.plus)).text).toContain("no upgrade");
  expect((await fan.press("switch", moveTo(creator.basic))).text).toContain("as Basic, at $4.99");
  await refresh(fan);
  expect([await fan.paid(), await levelOf(fan)]).toEqual([[499, 500], 2]);

  await passDays(fan, 32);
  expect([await fan.paid(), await levelOf(fan)]).toEqual([[499, 500, 499], 1]);
});

test("a later upgrade pays for the days that are left, and renews at the whole price", async () => {
  const fan = await makeMember(creator);
  const [{ items, created }] = await subscriptionsOf(fan.customer);
  const days = Math.round((items.data[0].current_period_end - created) / 86_400);
  await passDays(fan, days - 10);

  await upgrade(fan, creator.plus);
  await passDays(fan, 11);

  expect(await fan.paid()).toEqual([499, Math.round((500 * 10) / days), 999]);
});

test("an upgrade falls with a refund of its month", async () => {
  const fan = await makeMember(creator);
  await upgrade(fan, creator.plus);
  const [month] =
    await sql`select id from payments where fan_id = ${fan.id} and kind = 'membership'`;

  await creator.browser.submit(`/dashboard/earnings/${month.id}`, { intent: "refund" });

  expect(await levelOf(fan)).toBe(0);
  await expect.poll(() => refundsOf(fan)).toEqual([500, 499]);
});

test("an upgrade that is paid for once its month has been refunded is itself refunded", async () => {
  const fan = await makeMember(creator);
  const checkout = await askToUpgrade(fan, creator.plus);
  const [month] = await sql`select id from payments where fan_id = ${fan.id}`;
  await creator.browser.submit(`/dashboard/earnings/${month.id}`, { intent: "refund" });

  expect((await payAt(fan, checkout)).text).toContain("is being refunded");

  expect([await refundsOf(fan), await levelOf(fan)]).toEqual([[500, 499], 0]);
});

test("whatever the prices have become, no change makes a credit, and a held tier keeps its price", async () => {
  const seller = await makeSeller({ Low: "2", Mid: "30", Top: "40" });
  const [low, mid, top] = await tiersOf(seller);
  const fan = await makeMember(seller, mid);
  for (const [{ id, name }, price] of [
    [mid, "6"],
    [top, "8"],
  ]) {
    await seller.browser.submit(`/dashboard/memberships/${id}`, { intent: "tier", name, price });
  }

  await fan.press("switch", moveTo(low));
  expect((await askToUpgrade(fan, top)).status).toBe(409);
  expect((await fan.browser.post(fan.plan, { intent: "switch", ...moveTo(top) })).text).toContain(
    "has just changed",
  );
  await seller.browser.submit(`/dashboard/memberships/${mid.id}`, { intent: "archive" });
  await fan.press("switch", moveTo(mid));
  await passDays(fan, 32);

  expect(await fan.paid()).toEqual([3000, 3000]);
});

test("a free month waives a member's next payment, upgrade or not", async () => {
  const fan = await makeMember(creator);
  const gift = { intent: "gift", username: `@${fan.username}`, tierId: creator.basic.id };

  await creator.browser.submit("/dashboard/members", gift);
  expect((await creator.browser.post("/dashboard/members", gift)).text).toContain(
    "already has a free month",
  );
  expect((await upgrade(fan, creator.plus)).text).toContain("That month is free");

  await passDays(fan, 35);
  expect([await fan.paid(), await levelOf(fan)]).toEqual([[499, 500], 2]);
  await passDays(fan, 30);
  expect(await fan.paid()).toEqual([499, 500, 999]);
});
