import { Link } from "@remix-run/react";
import { SHOP_PATH } from "#app/features/billing/billing.ts";
import type { Shop } from "#app/features/billing/tiers.server.ts";
import type { Pricing } from "#app/features/videos/components/audience-fields.tsx";

/** What a creator's `AudienceFields` offer. */
export function pricingOf(
  { seller, tiers, fees }: Shop,
  currency: string,
  takesPayments: boolean,
): Pricing {
  const canCharge = takesPayments && Boolean(seller?.isReady);
  const setUp = takesPayments && tiers.length === 0 && (
    <Link to={SHOP_PATH} className="link">
      {canCharge ? "Add a tier to keep it for members" : "Set up payouts to charge for it"}
    </Link>
  );
  return { currency, fees, canCharge, tiers, setUp };
}
