import { randomUUID } from "node:crypto";
import { beforeAll, expect, test } from "vitest";
import {
  askToJoin,
  canWatch,
  chargesOf,
  customerOf,
  join,
  makeSeller,
  passDays,
  refresh,
  subscriptionsOf,
  withBrowser,
} from "#tests/support/billing.ts";
import { seedVideo } from "#tests/support/database.ts";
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
    status: async () => (await subscriptionsOf(customer))[0].status,
  };
}

const moveTo = ({ id, price }) => ({ tierId: id, price: String(price), attempt: randomUUID() });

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

test("cancelling after a failed renewal stops the retries", async () => {
  const fan = await makeMember();
  await standIn.setCard(fan.customer, "declined");
  await passDays(fan, 32);

  await fan.press("cancel");
  await standIn.setCard(fan.customer, "works");

  expect([await fan.paid(), await fan.status(), await levelOf(fan)]).toEqual([
    [499],
    "canceled",
    0,
  ]);
});

test("an upgrade costs the difference once and starts at once; a downgrade waits for the renewal", async () => {
  const fan = await makeMember();
  const upgrade = moveTo(creator.plus);

  await Promise.all([fan.press("change", upgrade), fan.press("change", upgrade)]);
  expect([await fan.paid(), await levelOf(fan)]).toEqual([[499, 500], 2]);

  await fan.press("change", moveTo(creator.basic));
  await fan.press("change", moveTo(creator.plus));
  const { text } = await fan.press("change", moveTo(creator.basic));
  expect(text).toContain("as Basic, at $4.99");
  expect([await fan.paid(), await levelOf(fan)]).toEqual([[499, 500], 2]);

  await passDays(fan, 32);
  expect([await fan.paid(), await levelOf(fan)]).toEqual([[499, 500, 499], 1]);
});

test("an upgrade changes nothing if the card is declined, or the price is not the one shown", async () => {
  const fan = await makeMember();
  const change = (tier) => fan.browser.post(fan.plan, { intent: "change", ...moveTo(tier) });

  expect((await change({ ...creator.plus, price: 600 })).text).toContain("has just changed");
  await standIn.setCard(fan.customer, "declined");
  expect(await change(creator.plus)).toMatchObject({
    status: 402,
    text: expect.stringContaining("declined"),
  });

  expect([await fan.paid(), await fan.status(), await levelOf(fan)]).toEqual([[499], "active", 1]);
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
  expect((await fan.press("change", moveTo(creator.plus))).text).toContain("That month is free");
  const before = await fan.paid();

  await passDays(fan, 35);
  expect([await fan.paid(), await levelOf(fan)]).toEqual([before, 2]);
  await passDays(fan, 30);
  expect(await fan.paid()).toEqual([...before, 999]);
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

  await expect.poll(fan.status).toBe("canceled");
  expect(await bystander.status()).toBe("active");
  // Whoever is left keeps their record of the money.
  const books = what.startsWith("the creator deletes")
    ? fan.browser.get("/dashboard/purchase-history")
    : seller.browser.get("/dashboard/earnings");
  expect((await books).text).toContain("$3.00");
});
