import type { ReactElement, ReactNode } from "react";
import type { Losses } from "#app/features/blocks/losses.ts";
import { formatMoney } from "#app/lib/money.ts";
import { LocalDate, LocalTime } from "#app/ui/time.tsx";

function MembershipLoss(membership: Losses["memberships"][number]): ReactElement {
  const { isMine, tier, price, currency, endsAt } = membership;
  return (
    <li>
      {isMine ? "Your" : "Their"} {tier} membership ({formatMoney(price, currency)} a month){" "}
      {endsAt ? (
        <>
          stops renewing, and ends on <LocalDate time={endsAt} />.
        </>
      ) : (
        "ends now."
      )}
    </li>
  );
}

function refundOf({ isMine, paid, isRefunded }: Losses["calls"][number]): ReactNode {
  if (!paid) return null;
  const amount = formatMoney(paid.amount, paid.currency);
  if (isRefunded) return `${isMine ? "You" : "They"} get ${amount} back.`;
  return <strong>Your {amount} is not refunded, since the call is under 24 hours away.</strong>;
}

/** The memberships and calls that a block would end, if there are any. */
export function LossList({ losses: { memberships, calls } }: { losses: Losses }): ReactNode {
  if (memberships.length + calls.length === 0) return null;
  return (
    <div className="rounded-xl border border-danger/30 bg-danger/8 p-4 text-sm">
      <h2 className="font-semibold">What is lost</h2>
      <ul className="my-2 grid list-disc gap-2 pl-5 wrap-anywhere">
        {memberships.map((membership) => (
          <MembershipLoss key={membership.id} {...membership} />
        ))}
        {calls.map((call) => (
          <li key={call.id}>
            Your call on <LocalTime time={call.startsAt} /> is cancelled. {refundOf(call)}
          </li>
        ))}
      </ul>
      <p>Unblocking does not undo this.</p>
    </div>
  );
}
