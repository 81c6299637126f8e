// Creators' payout accounts. The site is the seller, so they only ever receive transfers.
import type { Account } from "#app/features/auth/accounts.server.ts";
import { run } from "#app/platform/queries.server.ts";
import { once, stripe, thisMinute } from "#app/platform/stripe.server.ts";
import { adminDb } from "#app/platform/supabase.server.ts";

export async function openPayoutAccount({ id, fullName }: Account, email: string): Promise<void> {
  // A destination charge cannot cross every border, so creators are in the site's own country.
  const { country } = await stripe().accounts.retrieveCurrent();
  const account = await stripe().v2.core.accounts.create(
    {
      contact_email: email,
      display_name: fullName,
      dashboard: "express",
      identity: { country },
      defaults: {
        responsibilities: { fees_collector: "application", losses_collector: "application" },
      },
      configuration: {
        recipient: { capabilities: { stripe_balance: { stripe_transfers: { requested: true } } } },
      },
      metadata: { profileId: id },
    },
    once("payout account", id, thisMinute()),
  );

  const row = { profile_id: id, stripe_id: account.id };
  const keepFirst = { onConflict: "profile_id", ignoreDuplicates: true };
  await run(adminDb().from("sellers").upsert(row, keepFirst));
}

/** Asks Stripe whether money can be sent to it, and notes the answer. */
export async function checkPayoutAccount(stripeId: string): Promise<boolean> {
  const { configuration } = await stripe().v2.core.accounts.retrieve(stripeId, {
    include: ["configuration.recipient"],
  });
  const transfers = configuration?.recipient?.capabilities?.stripe_balance?.stripe_transfers;
  const is_ready = transfers?.status === "active";
  await run(adminDb().from("sellers").update({ is_ready }).eq("stripe_id", stripeId));
  return is_ready;
}
