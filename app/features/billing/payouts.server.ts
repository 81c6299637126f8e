import type { Account } from "#app/features/auth/accounts.server.ts";
import { ok, refuse, type Result } from "#app/lib/result.ts";
import { refusingOnOutage } from "#app/platform/outage.server.ts";
import { settings } from "#app/platform/settings.server.ts";
import { stripe, throughStripe } from "#app/platform/stripe.server.ts";
import type { Db } from "#app/platform/supabase.server.ts";
import { SHOP_PATH } from "./billing.ts";
import { checkPayoutAccount, openPayoutAccount } from "./stripe/accounts.server.ts";
import { findShop, type Shop } from "./tiers.server.ts";

/** Gives the address of Stripe's form, which asks who the creator is and where to pay them. */
export function setUpPayouts(db: Db, creator: Account): Promise<Result<string>> {
  return throughStripe(async () => {
    const { bar, seller: known } = await findShop(db);
    if (bar) return refuse(403, bar);
    if (!creator.email) return refuse(403, "Stripe needs an account that has an email address.");
    if (!known) await openPayoutAccount(creator, creator.email);
    const seller = known ?? (await findShop(db)).seller;
    if (!seller) return refuse(404, "User not found");

    const back = settings().SITE_URL + SHOP_PATH;
    const { url } = await stripe().v2.core.accountLinks.create({
      account: seller.stripeId,
      use_case: {
        type: "account_onboarding",
        account_onboarding: { refresh_url: back, return_url: back },
      },
    });
    return ok(url);
  });
}

/** Gives the address of the creator's own dashboard at Stripe. */
export function openPayouts(db: Db): Promise<Result<string>> {
  return throughStripe(async () => {
    const { seller } = await findShop(db);
    if (!seller) return refuse(409, "First set up payouts under Memberships.");
    return ok((await stripe().accounts.createLoginLink(seller.stripeId)).url);
  });
}

/** The creator's shop. Stripe is asked about an account that was not ready, as they may just have come from there. */
export async function findFreshShop(db: Db): Promise<Shop> {
  const shop = await findShop(db);
  const { seller } = shop;
  if (!seller || seller.isReady) return shop;

  const checked = await refusingOnOutage("Asking Stripe", () =>
    throughStripe(async () => ok(await checkPayoutAccount(seller.stripeId))),
  );
  return { ...shop, seller: { ...seller, isReady: checked.ok && checked.value } };
}
