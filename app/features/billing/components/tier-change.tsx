import type { ReactElement } from "react";
import type { Membership, Tier } from "#app/features/billing/billing.ts";
import { formatPrice } from "#app/lib/money.ts";
import { buttonClass } from "#app/ui/button.tsx";
import { PageButton } from "#app/ui/page-button.tsx";
import { LocalDate } from "#app/ui/time.tsx";
import { StripeForm } from "./stripe-form.tsx";

interface Props {
  membership: Membership;
  /** With what it costs to have it now, if it is an upgrade. */
  tier: Tier & { cost: number | null };
}

/** Says what moving to this tier will cost, and when, before it is pressed. */
export function TierChange({ membership, tier }: Props): ReactElement {
  const { id, name, price, addsTax, cost } = tier;
  const isHeld = id === membership.tier?.id;
  if (cost) {
    return (
      <StripeForm intent="upgrade" isQuiet className="contents">
        <p className="text-sm text-muted">
          Starts now, for {formatPrice(cost, membership.currency, addsTax)} until{" "}
          <LocalDate time={membership.periodEnd} />.
        </p>
        <button
          name="tierId"
          value={id}
          aria-label={`Upgrade to ${name}`}
          className={buttonClass()}
        >
          Upgrade
        </button>
      </StripeForm>
    );
  }
  if (membership.status !== "active") {
    const note = isHeld ? "Your tier" : "Resume your membership to switch to it.";
    return <p className="text-sm font-medium">{note}</p>;
  }
  if (id === membership.nextTier?.id) {
    return <p className="text-sm font-medium">{isHeld ? "Your tier" : "Your next tier"}</p>;
  }

  return (
    <>
      <p className="text-sm text-muted">
        From <LocalDate time={membership.periodEnd} />. Nothing is charged today.
      </p>
      <PageButton
        fields={{ intent: "switch", tierId: id, price: `${price}` }}
        look="secondary"
        aria-label={`${isHeld ? "Keep" : "Switch to"} ${name}`}
      >
        {isHeld ? "Keep" : "Switch"}
      </PageButton>
    </>
  );
}
