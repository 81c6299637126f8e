import { parsePrice } from "#app/lib/money.ts";
import { ok, refuse, type Result } from "#app/lib/result.ts";
import type { TablesUpdate } from "#app/platform/database.types.ts";

import { settings } from "#app/platform/settings.server.ts";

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
