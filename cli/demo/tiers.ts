import type { Account } from "#app/features/auth/accounts.server.ts";
import { findFreshShop, setUpPayouts } from "#app/features/billing/payouts.server.ts";
import { run } from "#app/platform/queries.server.ts";
import { settings } from "#app/platform/settings.server.ts";
import { dbFor } from "#app/platform/supabase.server.ts";

const TIERS = [
  { name: "Supporter", price: 499, features: "A member's badge\nVideos for members" },
  { name: "Patron", price: 999, features: "All that Supporter has\nVideos for patrons" },
];

/** Only with the stand-in, so that no demo channel ever has an account at Stripe itself. */
export async function addTiers(creator: Account): Promise<void> {
  if (!settings().STRIPE_API_URL) return;
  const db = await dbFor(creator.id);

  if (!(await findFreshShop(db)).seller?.isReady) {
    const form = await setUpPayouts(db, creator);
    if (!form.ok) throw new Error(form.message);
    await fetch(form.value, { method: "POST", redirect: "manual" });
  }
  if ((await findFreshShop(db)).tiers.length === 0) await run(db.from("tiers").insert(TIERS));
}
