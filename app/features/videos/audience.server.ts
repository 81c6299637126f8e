import { formatCount } from "#app/lib/format.ts";
import { parsePrice } from "#app/lib/money.ts";
import { done, ok, refuse, type Result } from "#app/lib/result.ts";
import type { TablesUpdate } from "#app/platform/database.types.ts";
import { run } from "#app/platform/queries.server.ts";
import { settings } from "#app/platform/settings.server.ts";
import type { Db } from "#app/platform/supabase.server.ts";
import type { AudienceChange } from "./schema.ts";

/** A price is as it was typed, or already in the currency's smallest unit. */
export function audienceColumns({
  audience,
  tierId,
  price,
}: AudienceChange): Result<TablesUpdate<"videos">> {
  switch (audience) {
    case undefined:
      return tierId || price ? refuse(400, "A tier or a price needs an audience") : ok({});
    case "everyone":
      return ok({ audience, tier_id: null, price: null });
    case "members":
      return tierId
        ? ok({ audience, tier_id: tierId, price: null })
        : refuse(400, "Choose the lowest tier that may watch", "tierId");
    case "buyers": {
      const amount =
        typeof price === "number" ? ok(price) : parsePrice(price ?? "", settings().STRIPE_CURRENCY);
      return amount.ok ? ok({ audience, tier_id: null, price: amount.value }) : amount;
    }
  }
}

/** How many people have bought any of these videos of the viewer's. */
export function countBuyers(db: Db, ids: string[]): Promise<number> {
  return run(db.rpc("count_buyers", { videos: ids.map((id) => id.toLowerCase()) }));
}

/** Stops a step that would take videos from their buyers. `remedy` says how to go on regardless. */
export async function spareBuyers(db: Db, ids: string[], remedy: string): Promise<Result> {
  const buyers = await countBuyers(db, ids);
  if (buyers === 0) return done;
  return refuse(409, `${formatCount(buyers, "buyer")} would lose what they paid for. ${remedy}`);
}
