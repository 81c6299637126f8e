import type { ReactElement } from "react";
import { isUpgrade, type Membership, type Tier } from "#app/features/billing/billing.ts";
import { LocalDate } from "#app/ui/time.tsx";
import { PlanButton } from "./plan-button.tsx";

interface Props {
  membership: Membership;
  tier: Tier;
  attempt: string;
}

/** Says what moving to this tier will cost, and when, before it is pressed. */
export function TierChange({ membership, tier, attempt }: Props): ReactElement {
  if (tier.id === membership.nextTier?.id) {
    const isHeld = tier.id === membership.tier?.id;
    return <p className="text-sm font-medium">{isHeld ? "Your tier" : "Your next tier"}</p>;
  }

  const isAtOnce = isUpgrade(membership, tier);
  const verb = isAtOnce ? "Upgrade" : "Switch";
  return (
    <>
      <p className="text-sm text-muted">
        {isAtOnce ? (
          "Starts now. Your card is charged the difference for the rest of this month."
        ) : (
          <>
            Starts on <LocalDate time={membership.periodEnd} />. Nothing is charged today.
          </>
        )}
      </p>
      <PlanButton
        fields={{ intent: "change", tierId: tier.id, price: `${tier.price}`, attempt }}
        look={isAtOnce ? "primary" : "secondary"}
        aria-label={`${verb} to ${tier.name}`}
      >
        {verb}
      </PlanButton>
    </>
  );
}
