import { run } from "#app/platform/queries.server.ts";
import { once, stripe } from "#app/platform/stripe.server.ts";
import { adminDb } from "#app/platform/supabase.server.ts";

/** Null for someone who has never begun to pay. */
export async function findCustomer(profileId: string): Promise<string | null> {
  const query = adminDb().from("customers").select("stripe_id").eq("profile_id", profileId);
  return (await run(query.maybeSingle()))?.stripe_id ?? null;
}

/** Stripe is given no name or address here: Checkout asks the fan for what it needs. */
export async function ensureCustomer(profileId: string): Promise<string> {
  const known = await findCustomer(profileId);
  if (known) return known;

  const { id } = await stripe().customers.create(
    { metadata: { profileId } },
    once("customer", profileId),
  );
  const row = { stripe_id: id, profile_id: profileId };
  const keepFirst = { onConflict: "profile_id", ignoreDuplicates: true };
  await run(adminDb().from("customers").upsert(row, keepFirst));
  return (await findCustomer(profileId)) ?? id;
}
