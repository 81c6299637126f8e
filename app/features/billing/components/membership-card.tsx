import { Link } from "@remix-run/react";
import type { ReactElement, ReactNode } from "react";
import {
  HISTORY_PATH,
  presentPriceOf,
  statusOf,
  type Membership,
} from "#app/features/billing/billing.ts";
import { CAUSES } from "#app/features/billing/losses.ts";
import { PersonLink } from "#app/features/profiles/components/person-link.tsx";
import { formatPrice } from "#app/lib/money.ts";
import { buttonClass } from "#app/ui/button.tsx";
import { LocalDate } from "#app/ui/time.tsx";
import { EmptiedNote, Features, Monthly } from "./tier-card.tsx";

const LOOKS: Record<Membership["status"], string> = {
  active: "bg-accent text-on-accent",
  expired: "bg-red-700 text-white",
  ending: "bg-raised text-ink",
  overdue: "bg-raised text-ink",
};

export function StatusBadge({ membership }: { membership: Membership }): ReactElement {
  return (
    <span
      className={`shrink-0 rounded-full px-2.5 py-1 text-xs font-semibold ${LOOKS[membership.status]}`}
    >
      {statusOf(membership)}
    </span>
  );
}

/** What happens next, and when. */
export function Outlook({ membership }: { membership: Membership }): ReactNode {
  const { status, periodEnd, heldUntil, tier, nextTier, hasFreeMonth, price, currency } =
    membership;
  if (!heldUntil && membership.lostBecause)
    return `Ended, because ${CAUSES[membership.lostBecause]}`;
  if (!heldUntil) return status === "overdue" ? "Access has ended" : "No longer renews";
  if (status !== "active") {
    return (
      <>
        Access ends on <LocalDate time={heldUntil} />
      </>
    );
  }
  return (
    <>
      Renews on <LocalDate time={periodEnd} />
      {nextTier &&
        nextTier.id !== tier?.id &&
        ` as ${nextTier.name}, at ${formatPrice(price, currency, membership.addsTax)}`}
      {hasFreeMonth && ". That month is free"}
    </>
  );
}

interface Props {
  membership: Membership;
  children: ReactNode;
}

export function MembershipCard({ membership, children }: Props): ReactElement {
  const { creator, tier, nextTier, currency, addsTax, isGift, status } = membership;
  return (
    <div className="flex h-full flex-col gap-4 rounded-2xl border bg-surface p-5">
      <div className="flex items-center justify-between gap-3">
        {creator ? <PersonLink person={creator} /> : <p>Deleted account</p>}
        <StatusBadge membership={membership} />
      </div>
      <div>
        <p className="mb-1 font-semibold typed">{tier?.name}</p>
        {!isGift && !membership.lostBecause && (
          <Monthly price={presentPriceOf(membership)} currency={currency} addsTax={addsTax} />
        )}
        <p className="mt-1 text-sm wrap-anywhere text-muted">
          <Outlook membership={membership} />
        </p>
        {membership.isLive && <EmptiedNote tier={nextTier} />}
        {status === "overdue" && (
          <p className="mt-1 text-sm text-danger">
            The renewal could not be charged. Update your card to stay a member.
          </p>
        )}
      </div>
      <Features features={tier?.features ?? []} />
      <div className="mt-auto flex flex-wrap gap-2">{children}</div>
    </div>
  );
}

export function HistoryLink({ membership: { creator } }: { membership: Membership }): ReactElement {
  const to = creator ? `${HISTORY_PATH}?creator=${creator.id}` : HISTORY_PATH;
  return (
    <Link to={to} className={buttonClass("quiet")}>
      View Billing History
    </Link>
  );
}
