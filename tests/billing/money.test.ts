import { randomUUID } from "node:crypto";
import { parse } from "csv-parse/sync";
import { beforeAll, expect, test } from "vitest";
import {
  askToBuy,
  askToJoin,
  buy,
  canWatch,
  chargesOf,
  customerOf,
  join,
  makeSeller,
  passDays,
  payAt,
  refresh,
  refundsOf,
  subscriptionsOf,
  withBrowser,
} from "#tests/support/billing.ts";
import { seedVideo, sql } from "#tests/support/database.ts";
import { block } from "#tests/support/dealings.ts";
import { site } from "#tests/support/site.ts";
import { standIn, stripe } from "#tests/support/stripe.ts";

let creator, forMembers;

beforeAll(async () => {
  creator = await makeSeller();
  forMembers = await seedVideo(creator, { audience: "members", tier_id: creator.basic.id });
});

const forSale = (seller = creator) => seedVideo(seller, { audience: "buyers", price: 1000 });
const statuses = async (fan) =>
  (await subscriptionsOf(await customerOf(fan))).map(({ status }) => status);

/** Newest first. */
async function refundPaths(fan) {
  const paid = await sql`select id from payments where fan_id = ${fan.id} order by paid_at desc`;
  return paid.map(({ id }) => `/dashboard/earnings/${id}`);
}

test("Join pressed five times at once, and again after paying, makes one charge and one membership", async () => {
  const fan = await withBrowser();

  const asked = await Promise.all([1, 2, 3, 4, 5].map(() => askToJoin(fan, creator)));
  const [url, ...others] = new Set(asked.map(({ location }) => location));
  expect(others).toEqual([]);
  await standIn.hold(await customerOf(fan));
  await standIn.pay(url);

  // No webhook has come, and the fan has not been back.
  expect((await askToJoin(fan, creator)).text).toContain("already a member");
  expect([await refundsOf(fan), await statuses(fan)]).toEqual([[0], ["active"]]);
});

test("choosing another tier closes the first checkout", async () => {
  const fan = await withBrowser();
  await askToJoin(fan, creator, creator.basic);
  await askToJoin(fan, creator, creator.plus);

  const { data } = await stripe.checkout.sessions.list({ customer: await customerOf(fan) });
  expect(data.map(({ status, amount_total }) => [status, amount_total])).toEqual([
    ["open", 999],
    ["expired", 499],
  ]);
});

test("coming back without paying unlocks nothing, and a webhook alone does", async () => {
  const [fan, id] = await Promise.all([withBrowser(), forSale()]);
  const { location } = await askToBuy(fan, id);

  const back = await fan.browser.get("/billing/return?from=checkout&to=//elsewhere.example");
  expect(back.location).toBe("/subscriptions");
  expect((await fan.browser.get(back.location)).text).toContain("has not confirmed a payment");
  expect(await canWatch(fan, id)).toBe(false);

  await standIn.pay(location);
  await expect.poll(() => canWatch(fan, id)).toBe(true);
  expect((await askToBuy(fan, id)).text).not.toContain("Test payment");
  expect(await refundsOf(fan)).toEqual([0]);
});

test("a webhook without a good, fresh signature is refused", async () => {
  const payload = JSON.stringify({ id: "evt_forged", type: "invoice.paid", data: { object: {} } });
  const secret = process.env.STRIPE_WEBHOOK_SECRET;
  const sign = (options) =>
    stripe.webhooks.generateTestHeaderString({ payload, secret, ...options });

  for (const signature of ["", sign({ secret: "whsec_other" }), sign({ timestamp: 1e9 })]) {
    const request = { method: "POST", body: payload, headers: { "Stripe-Signature": signature } };
    expect((await fetch(site.url("/billing/webhook"), request)).status).toBe(400);
  }
  expect(await sql`select from private.stripe_events where id = 'evt_forged'`).toHaveLength(0);
});

test("a payment for what has gone meanwhile is refunded", async () => {
  const [buyer, fan, id] = await Promise.all([withBrowser(), withBrowser(), forSale()]);
  const [purchase, membership] = await Promise.all([askToBuy(buyer, id), askToJoin(fan, creator)]);
  await site.expectOk(`DELETE /delete-media/${id}`, creator);
  await block(creator, fan);

  await Promise.all([payAt(buyer, purchase), payAt(fan, membership)]);

  expect(await canWatch(fan, forMembers)).toBe(false);
  await expect.poll(() => refundsOf(buyer)).toEqual([1000]);
  await expect
    .poll(async () => [await refundsOf(fan), await statuses(fan)])
    .toEqual([[499], ["canceled"]]);
});

test("so is one for a video that has become free, or a tier that has been archived", async () => {
  const [fan, id, seller] = await Promise.all([withBrowser(), forSale(), makeSeller({ Old: "3" })]);
  const checkouts = [await askToBuy(fan, id), await askToJoin(fan, seller)];
  await site.edit(creator, id, { audience: "everyone" });
  await seller.browser.submit(`/dashboard/memberships/${seller.basic.id}`, { intent: "archive" });

  for (const checkout of checkouts)
    expect((await payAt(fan, checkout)).text).toContain("is being refunded");

  await expect.poll(() => refundsOf(fan)).toEqual([300, 1000]);
});

test.for([
  ["in the same second", 0, "is being refunded"],
  ["a second later", 1, "Payment received"],
] as const)(
  "beside a refunded payment and another %s, a fan hears of the right one",
  async ([, seconds, toast]) => {
    const [fan, unwanted, wanted] = await Promise.all([withBrowser(), forSale(), forSale()]);
    const checkout = await askToBuy(fan, unwanted);
    await site.edit(creator, unwanted, { audience: "everyone" });
    await payAt(fan, checkout);

    // Seeded, since Stripe picks its own times. Its id puts it first among those of its second.
    const id = `ffffffff-ffff${randomUUID().slice(13)}`;
    await sql`
    insert into payments (
      id, stripe_id, customer_id, fan_id, creator_id, video_id, title, currency, amount, tax, fee,
      refunded, kind, is_unwanted, paid_at
    )
    select ${id}, ${`cs_${id}`}, customer_id, fan_id, creator_id, ${wanted}, title, currency, amount, tax, fee,
      0, 'video', false, paid_at + make_interval(secs => ${seconds})
    from payments where fan_id = ${fan.id}`;

    const back = await fan.browser.get("/billing/return?from=checkout");
    expect((await fan.browser.get(back.location)).text).toContain(toast);
  },
);

test("a second membership that gets past every guard is refunded and ended", async () => {
  const fan = await withBrowser();
  await join(fan, creator);
  const customer = await customerOf(fan);
  const [{ items }] = await subscriptionsOf(customer);
  const [{ stripe_id: destination }] =
    await sql`select stripe_id from sellers where profile_id = ${creator.id}`;
  const { product } = items.data[0].price;
  const price_data = {
    currency: "usd",
    unit_amount: 499,
    product,
    recurring: { interval: "month" },
  };
  const { url } = await stripe.checkout.sessions.create({
    customer,
    mode: "subscription",
    line_items: [{ quantity: 1, price_data }],
    subscription_data: { transfer_data: { destination } },
    success_url: site.url("/"),
  });

  await standIn.pay(url);

  await expect.poll(() => statuses(fan)).toEqual(["canceled", "active"]);
  await expect.poll(() => refundsOf(fan)).toEqual([499, 0]);
  expect(await canWatch(fan, forMembers)).toBe(true);
});

test("refunding an earlier month leaves a membership, and refunding this one ends it", async () => {
  const fan = await withBrowser();
  await join(fan, creator);
  await passDays(fan, 35);
  const [present, earlier] = await refundPaths(fan);

  expect((await fan.browser.post(earlier, { intent: "refund" })).status).toBe(404);
  await creator.browser.submit(earlier, { intent: "refund" });
  expect([await canWatch(fan, forMembers), await statuses(fan)]).toEqual([true, ["active"]]);

  await Promise.all([1, 2].map(() => creator.browser.submit(present, { intent: "refund" })));
  expect([await canWatch(fan, forMembers), await refundsOf(fan)]).toEqual([false, [499, 499]]);
  await expect.poll(() => statuses(fan)).toEqual(["canceled"]);
  const news = (await fan.browser.get("/notifications")).text;
  expect(news.match(/You were refunded \$4\.99 for “Basic”/g)).toHaveLength(2);
});

test("a dispute locks the video until it is won, and a lost one is taken back from the creator", async () => {
  const [fan, won, lost] = await Promise.all([withBrowser(), forSale(), forSale()]);
  await buy(fan, won);
  await buy(fan, lost);
  const charges = async () => chargesOf(await customerOf(fan));
  const [second, first] = await charges();
  const open = () => Promise.all([canWatch(fan, won), canWatch(fan, lost)]);

  await Promise.all([standIn.dispute(first.id), standIn.dispute(second.id)]);
  await expect.poll(open).toEqual([false, false]);
  await Promise.all([
    standIn.closeDispute(first.id, "won"),
    standIn.closeDispute(second.id, "lost"),
  ]);

  await expect.poll(open).toEqual([true, false]);
  const reversed = async () => (await charges()).map(({ transfer }) => transfer.amount_reversed);
  await expect.poll(reversed).toEqual([1000, 0]);
});

test("earnings are gross, less refunds and fees, by month", async () => {
  const [seller, fan, buyer] = await Promise.all([makeSeller(), withBrowser(), withBrowser()]);
  const [kept, returned] = await Promise.all([forSale(seller), forSale(seller)]);
  await join(fan, seller, seller.plus);
  await standIn.setCard(await customerOf(fan), "declined");
  await passDays(fan, 40);
  await buy(buyer, returned);
  await seller.browser.submit((await refundPaths(buyer))[0], { intent: "refund" });
  await buy(buyer, kept);

  const { html } = await seller.browser.get("/dashboard/earnings");
  const cells = [...html.matchAll(/<td[^>]*>([^<]*)/g)].map(([, amount]) => amount);
  expect(cells.join(" ")).toBe("$20.00 $10.00 $1.00 $9.00 $9.99 $0.00 $1.00 $8.99");
  const payouts = await seller.browser.post("/dashboard/earnings?index", { intent: "payouts" });
  expect((await fetch(payouts.location)).status).toBe(200);
});

test("the members' CSV has only the addresses that are shared, and no formula", async () => {
  const [seller, open, shy] = await Promise.all([
    makeSeller({ "=Gold": "5" }),
    site.makeUser("=1+1").then(withBrowser),
    withBrowser(),
  ]);
  const plan = await join(open, seller, seller.basic, { sharesEmail: "on" });
  await join(shy, seller);
  await refresh(shy);
  const rows = async () => {
    const csv = (await seller.browser.get("/dashboard/members.csv")).html;
    return Object.fromEntries(parse(csv, { columns: true }).map((row) => [row.Username, row]));
  };

  expect(await rows()).toEqual({
    [open.username]: expect.objectContaining({
      Name: "'=1+1",
      Email: open.email,
      Tier: "'=Gold",
      Status: "Active",
    }),
    [shy.username]: expect.objectContaining({ Email: "", "Monthly price": "5.00" }),
  });
  await open.browser.submit(plan, { intent: "share-email", turn: "off" });
  expect((await rows())[open.username].Email).toBe("");
});
