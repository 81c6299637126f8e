import { beforeAll, expect, test } from "vitest";
import {
  askToJoin,
  canWatch,
  chargesOf,
  customerOf,
  join,
  makeSeller,
  passDays,
  payAt,
  refresh,
  subscriptionsOf,
  tiersOf,
  withBrowser,
} from "#tests/support/billing.ts";
import { seedVideo, sql } from "#tests/support/database.ts";
import { makeModerator } from "#tests/support/moderators.ts";
import { PASSWORD } from "#tests/support/site.ts";
import { standIn, stripe } from "#tests/support/stripe.ts";

let creator, videos;

beforeAll(async () => {
  creator = await makeSeller();
  videos = await Promise.all(
    [creator.basic, creator.plus].map(({ id }) =>
      seedVideo(creator, { audience: "members", tier_id: id }),
    ),
  );
});

/** How many of the creator's two tiers they can watch. */
async function levelOf(fan) {
  return (await Promise.all(videos.map((id) => canWatch(fan, id)))).filter(Boolean).length;
}

async function makeMember(tier = creator.basic, of = creator) {
  const fan = await withBrowser();
  const plan = await join(fan, of, tier);
  const customer = await customerOf(fan);
  return {
    ...fan,
    customer,
    plan,
    press: (intent, fields = {}) => fan.browser.submit(plan, { intent, ...fields }),
    paid: async () => (await chargesOf(customer)).map(({ amount }) => amount).toReversed(),
    renews: async () =>
      (await subscriptionsOf(customer)).some((one) => one.status === "active" && !one.cancel_at),
    status: async () => (await subscriptionsOf(customer))[0].status,
  };
}

const moveTo = ({ id, price }) => ({ tierId: id, price: String(price) });
const askToUpgrade = (fan, { id }) => fan.browser.post(fan.plan, { intent: "upgrade", tierId: id });
const upgrade = async (fan, tier) => payAt(fan, await askToUpgrade(fan, tier));

test("joining charges the price, sends it to the creator less the fee, and renews", async () => {
  const fan = await makeMember();
  const [charge] = await chargesOf(fan.customer);
  const { text } = await fan.browser.get("/subscriptions");

  expect(charge).toMatchObject({ amount: 499, application_fee_amount: 50, currency: "usd" });
  expect(text).toMatch(/Active.*Basic.*\$4\.99\/month.*Renews on .*Basic perk/);
  expect(text).toContain("Subscribed");
  expect(await levelOf(fan)).toBe(1);

  await passDays(fan, 35);
  expect([await fan.paid(), await levelOf(fan)]).toEqual([[499, 499], 1]);
  const history = await fan.browser.get("/dashboard/purchase-history");
  expect(history.text.match(/\$4\.99/g)).toHaveLength(2);
  expect((await fetch(history.linkTo("Receipt"))).status).toBe(200);
});

test("a cancelled membership lasts to the end of its month, and can be resumed until then", async () => {
  const fan = await makeMember();

  expect((await fan.press("cancel")).text).toMatch(/Cancelled.*Access ends on/);
  expect((await fan.press("resume")).text).toContain("Renews on");
  await fan.press("cancel");
  await passDays(fan, 27);
  expect(await levelOf(fan)).toBe(1);

  // Less than the grace of one that renews.
  const [{ items }] = await subscriptionsOf(fan.customer);
  await passDays(fan, Math.ceil((items.data[0].current_period_end - Date.now() / 1000) / 86_400));
  expect([await fan.paid(), await levelOf(fan)]).toEqual([[499], 0]);
  expect((await fan.browser.get("/subscriptions")).text).toContain("Expired");
  expect((await fan.browser.post(fan.plan, { intent: "resume" })).text).toContain("has ended");

  await join(fan, creator);
  expect(await levelOf(fan)).toBe(1);
  expect((await fan.browser.get("/subscriptions")).text).not.toContain("Expired");
});

test("what was cancelled in Stripe's portal can be resumed here", async () => {
  const fan = await makeMember();
  const [{ id, items }] = await subscriptionsOf(fan.customer);
  const portal = await fan.browser.post("/billing", { intent: "portal" });
  const page = await (await fetch(portal.location)).text();
  await fetch(portal.location, { method: "POST", body: new URLSearchParams({ cancel: id }) });
  await refresh(fan);

  expect(page).toContain(id);
  expect((await stripe.subscriptions.retrieve(id)).cancel_at).toBe(
    items.data[0].current_period_end,
  );
  expect((await fan.browser.get(fan.plan)).text).toContain("Cancelled");
  expect((await fan.press("resume")).text).toContain("Renews on");
});

test("a failed renewal has three days' grace, and a card that works brings access back", async () => {
  const fan = await makeMember();
  const [{ items, created }] = await subscriptionsOf(fan.customer);
  await standIn.setCard(fan.customer, "declined");

  await passDays(fan, Math.round((items.data[0].current_period_end - created) / 86_400) + 2);
  expect(await levelOf(fan)).toBe(1);
  expect((await fan.browser.get("/subscriptions")).text).toContain("Payment failed");
  expect((await fan.browser.get("/notifications")).text).toContain("failed. Update your card");

  await passDays(fan, 2);
  expect(await levelOf(fan)).toBe(0);

  await standIn.setCard(fan.customer, "works");
  await expect.poll(() => levelOf(fan)).toBe(1);
});

test.for([
  ["here", (fan) => fan.press("cancel")],
  [
    "at Stripe",
    async ({ customer }) =>
      stripe.subscriptions.update((await subscriptionsOf(customer))[0].id, {
        cancel_at_period_end: true,
      }),
  ],
])("cancelling %s after a failed renewal stops the retries", async ([, cancel]) => {
  const fan = await makeMember();
  await standIn.setCard(fan.customer, "declined");
  await passDays(fan, 32);

  await cancel(fan);
  await expect.poll(fan.status).toBe("canceled");
  await standIn.setCard(fan.customer, "works");

  expect([await fan.paid(), await levelOf(fan)]).toEqual([[499], 0]);
});

test("an upgrade costs the difference once and starts at once; a downgrade waits for the renewal", async () => {
  const fan = await makeMember();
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
  const fan = await makeMember();
  const [{ items, created }] = await subscriptionsOf(fan.customer);
  const days = Math.round((items.data[0].current_period_end - created) / 86_400);
  await passDays(fan, days - 10);

  await upgrade(fan, creator.plus);
  await passDays(fan, 11);

  expect(await fan.paid()).toEqual([499, Math.round((500 * 10) / days), 999]);
});

test("an upgrade falls with a refund of its month", async () => {
  const fan = await makeMember();
  await upgrade(fan, creator.plus);
  const [month] = await sql`select id from payments where fan_id = ${fan.id} and not is_upgrade`;

  await creator.browser.submit(`/dashboard/earnings/${month.id}`, { intent: "refund" });

  expect(await levelOf(fan)).toBe(0);
  await expect
    .poll(async () => (await chargesOf(fan.customer)).map(({ amount_refunded }) => amount_refunded))
    .toEqual([500, 499]);
});

test("an upgrade that is paid for once its month has been refunded is itself refunded", async () => {
  const fan = await makeMember();
  const checkout = await askToUpgrade(fan, creator.plus);
  const [month] = await sql`select id from payments where fan_id = ${fan.id}`;
  await creator.browser.submit(`/dashboard/earnings/${month.id}`, { intent: "refund" });

  expect((await payAt(fan, checkout)).text).toContain("is being refunded");

  const refunds = (await chargesOf(fan.customer)).map(({ amount_refunded }) => amount_refunded);
  expect([refunds, await levelOf(fan)]).toEqual([[500, 499], 0]);
});

test("whatever the prices have become, no change makes a credit, and a held tier keeps its price", async () => {
  const seller = await makeSeller({ Low: "2", Mid: "30", Top: "40" });
  const [low, mid, top] = await tiersOf(seller);
  const fan = await makeMember(mid, seller);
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

test("a new price is for new members, and an archived tier keeps its own", async () => {
  const seller = await makeSeller({ Early: "3" });
  const video = await seedVideo(seller, { audience: "members", tier_id: seller.basic.id });
  const edit = (fields) =>
    seller.browser.submit(`/dashboard/memberships/${seller.basic.id}`, fields);
  const early = await makeMember(seller.basic, seller);

  await edit({ intent: "tier", name: "Early", price: "6" });
  const late = await makeMember(seller.basic, seller);
  expect((await edit({ intent: "archive" })).text).toContain("2 members · Archived");
  await passDays(early, 35);

  expect([await early.paid(), await late.paid()]).toEqual([[300, 300], [600]]);
  expect(await canWatch(early, video)).toBe(true);
  expect((await askToJoin(await withBrowser(), seller)).status).toBe(404);
});

test("a free month waives a member's next payment, upgrade or not", async () => {
  const fan = await makeMember();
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

test("a subscriber's free month opens the tier, and ends with no charge", async () => {
  const fan = await withBrowser();
  const gift = { intent: "gift", username: fan.username, tierId: creator.plus.id };
  expect((await creator.browser.post("/dashboard/members", gift)).status).toBe(404);
  await fan.browser.submit("/subscriptions", {
    intent: "subscribe",
    creatorId: creator.id,
    turn: "on",
  });

  await creator.browser.submit("/dashboard/members", gift);
  expect(await levelOf(fan)).toBe(2);
  expect((await fan.browser.get("/notifications")).text).toContain("gave you a free month");

  await passDays(fan, 31);
  expect([await chargesOf(await customerOf(fan)), await levelOf(fan)]).toEqual([[], 0]);
});

const leave = ({ browser }) => browser.submit("/dashboard/delete-account", { password: PASSWORD });
const block = ({ browser }, { id }) =>
  browser.submit("/dashboard/blocked", { personId: id, turn: "on" });
const suspend = async ({ username }) =>
  (await makeModerator()).browser.submit(`/moderation/people/${username}`, {
    intent: "suspend",
    reason: "Spam",
  });

test.concurrent.for([
  ["the fan deletes their account", (fan) => leave(fan)],
  ["the creator deletes theirs", (_, seller) => leave(seller)],
  ["the fan blocks the creator", (fan, seller) => block(fan, seller)],
  ["the creator blocks the fan", (fan, seller) => block(seller, fan)],
  ["the fan is suspended", (fan) => suspend(fan)],
  ["the creator is suspended", (_, seller) => suspend(seller)],
])("the charges stop, and no others, when %s", async ([what, act], { expect }) => {
  const seller = await makeSeller({ Only: "3" });
  const [fan, bystander] = await Promise.all([makeMember(seller.basic, seller), makeMember()]);

  await act(fan, seller);

  await expect.poll(fan.renews).toBe(false);
  await standIn.age(fan.customer, 35);
  expect([await fan.paid(), await bystander.renews()]).toEqual([[300], true]);
  // Whoever is left keeps their record of the money.
  const books = what.startsWith("the creator deletes")
    ? fan.browser.get("/dashboard/purchase-history")
    : seller.browser.get("/dashboard/earnings");
  expect((await books).text).toContain("$3.00");
});

test("once a block is lifted, the fan can resume, and pays no day twice", async () => {
  const fan = await makeMember();
  await block(fan, creator);
  await expect.poll(fan.renews).toBe(false);
  expect((await fan.browser.post(fan.plan, { intent: "resume" })).status).toBe(403);

  await fan.browser.submit("/dashboard/blocked", { personId: creator.id, turn: "off" });
  await fan.press("resume");

  expect([await fan.renews(), await fan.paid()]).toEqual([true, [499]]);
});
