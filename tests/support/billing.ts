// Sellers and fans, who go through the site's forms and Stripe's pages as people do.
import { findCustomer } from "#app/features/billing/stripe/customers.server.ts";
import { listTiersOnSale } from "#app/features/billing/tiers.server.ts";
import { dbFor } from "#app/platform/supabase.server.ts";
import { Browser } from "./browser.ts";
import { site, type User } from "./site.ts";
import { standIn, stripe } from "./stripe.ts";

export const SHOP = "/dashboard/memberships?index";

export async function withBrowser(user?: User) {
  user ??= await site.makeUser();
  return { ...user, browser: await Browser.signedInAs(user) };
}

export type Person = Awaited<ReturnType<typeof withBrowser>>;

export const tiersOf = async ({ id }: User) => listTiersOnSale(await dbFor(null), id);

/** With payouts set up, and these tiers, by name and price. */
export async function makeSeller(prices: object = { Basic: "4.99", Plus: "9.99" }, user?: User) {
  const creator = await withBrowser(user);
  const { location } = await creator.browser.post(SHOP, { intent: "payouts" });
  await creator.browser.get(await standIn.onboard(location));
  for (const [name, price] of Object.entries(prices)) {
    await creator.browser.submit(SHOP, { intent: "tier", name, price, features: `${name} perk` });
  }
  const [basic, plus] = await tiersOf(creator);
  return { ...creator, basic, plus };
}

export type Seller = Awaited<ReturnType<typeof makeSeller>>;

/** The site's answer to Join, which leads to Checkout. */
export function askToJoin(fan: Person, creator: Seller, tier = creator.basic, fields = {}) {
  const form = { intent: "join", tierId: tier.id, ...fields };
  return fan.browser.post(`/user/${creator.username}/join`, form);
}

export const askToBuy = (fan: Person, videoId: string) =>
  fan.browser.post(`/content?id=${videoId}`, { intent: "buy" });

/** Pays, comes back, and gives the page that the fan ends on. */
export async function payAt(fan: Person, { location, text }) {
  if (!location) throw new Error(`There is no checkout: ${text}`);
  const back = await fan.browser.get(await standIn.pay(location));
  return fan.browser.get(back.location);
}

/** Gives the path of Manage Plan. */
export async function join(fan: Person, creator: Seller, tier = creator.basic, fields = {}) {
  const page = await payAt(fan, await askToJoin(fan, creator, tier, fields));
  return page.linkTo("Manage Plan");
}

export const buy = async (fan: Person, videoId: string) => payAt(fan, await askToBuy(fan, videoId));

export const customerOf = ({ id }: User) => findCustomer(id);

/** Has the site read Stripe now, as on coming back from one of its pages. */
export const refresh = (fan: Person) => fan.browser.get("/billing/return");

export async function passDays(fan: Person, days: number) {
  await standIn.age(await customerOf(fan), days);
  await refresh(fan);
}

/** Newest first, without declined attempts. */
export async function chargesOf(customer: string) {
  const { data } = await stripe.charges.list({ customer, limit: 100, expand: ["data.transfer"] });
  return data.filter(({ paid }) => paid);
}

/** How much of each of those has been given back. */
export async function refundsOf(fan: User) {
  return (await chargesOf(await customerOf(fan))).map(({ amount_refunded }) => amount_refunded);
}

export async function subscriptionsOf(customer: string) {
  return (await stripe.subscriptions.list({ customer, status: "all", limit: 100 })).data;
}

export const newsOf = async ({ browser }: Person) => (await browser.get("/notifications")).text;

export const historyOf = async ({ browser }: Person) =>
  (await browser.get("/dashboard/purchase-history")).text;

export async function canWatch(viewer: User | null, videoId: string) {
  return !(await site.expectOk(`GET /get-media-with-id/${videoId}`, viewer)).locked;
}
