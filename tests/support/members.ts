import {
  askToJoin,
  canWatch,
  chargesOf,
  customerOf,
  payAt,
  subscriptionsOf,
  withBrowser,
  type Seller,
} from "./billing.ts";
import { seedVideo } from "./database.ts";
import type { User } from "./site.ts";
import { standIn } from "./stripe.ts";

/**
 * A new fan who has joined, with their Manage Plan page and what Stripe holds for them. No webhook
 * ever comes for one who `isUnheard`.
 */
export async function makeMember(
  creator: Seller,
  tier = creator.basic,
  { isUnheard = false } = {},
) {
  const fan = await withBrowser();
  const checkout = await askToJoin(fan, creator, tier);
  const customer = await customerOf(fan);
  if (isUnheard) await standIn.hold(customer);
  const plan = (await payAt(fan, checkout)).linkTo("Manage Plan");
  return {
    ...fan,
    customer,
    plan,
    press: (intent: string, fields = {}) => fan.browser.submit(plan, { intent, ...fields }),
    paid: async () => (await chargesOf(customer)).map(({ amount }) => amount).toReversed(),
    renews: async () =>
      (await subscriptionsOf(customer)).some((one) => one.status === "active" && !one.cancel_at),
    /** In whole days, of the present period. */
    daysLeft: async () => {
      const [{ items }] = await subscriptionsOf(customer);
      return Math.round((items.data[0].current_period_end - Date.now() / 1000) / 86_400);
    },
    status: async () => (await subscriptionsOf(customer))[0].status,
  };
}

/** Gives a function that tells how many of the creator's two tiers a fan can watch. */
export async function levelAt(creator: Seller) {
  const videos = await Promise.all(
    [creator.basic, creator.plus].map(({ id }) =>
      seedVideo(creator, { audience: "members", tier_id: id }),
    ),
  );
  return async (fan: User) =>
    (await Promise.all(videos.map((id) => canWatch(fan, id)))).filter(Boolean).length;
}
