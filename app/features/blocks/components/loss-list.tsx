import { Link } from "@remix-run/react";
import type { ReactElement, ReactNode } from "react";
import { presentPriceOf } from "#app/features/billing/billing.ts";
import type { Losses } from "#app/features/blocks/losses.ts";
import { reportPath } from "#app/features/profiles/paths.ts";
import { formatCount } from "#app/lib/format.ts";
import { formatMoney, formatPrice } from "#app/lib/money.ts";
import { buttonClass } from "#app/ui/button.tsx";
import { LocalDate, LocalTime } from "#app/ui/time.tsx";

function MembershipLoss(membership: Losses["memberships"][number]): ReactElement {
  const { isMine, tier, currency, addsTax, status, periodEnd, hasFreeMonth } = membership;
  const price = formatPrice(presentPriceOf(membership), currency, addsTax);
  return (
    <li>
      {isMine ? "Your" : "Their"} {tier?.name} membership ({price} a month){" "}
      {status === "overdue" ? (
        "ends now."
      ) : (
        <>
          stops renewing, and ends on <LocalDate time={periodEnd} />.
        </>
      )}{" "}
      {hasFreeMonth && (
        <strong>
          {isMine ? "You lose the free month that you" : "They lose the free month that they"} were
          given.
        </strong>
      )}
    </li>
  );
}

function LinesLoss({ lineCount, unreportedLines }: Losses): ReactElement {
  return (
    <li>
      What they wrote in your live chat ({formatCount(lineCount, "message")}) is deleted.{" "}
      {unreportedLines.length > 0 && "To keep a copy for the moderators, report it first."}
      {unreportedLines.map(({ id, body }) => (
        <p key={id} className="mt-2 flex items-center justify-between gap-3">
          <span id={id} dir="auto" className="line-clamp-2 min-w-0 typed">
            {body}
          </span>
          <Link
            to={reportPath("line", id)}
            aria-describedby={id}
            className={buttonClass("secondary")}
          >
            Report First
          </Link>
        </p>
      ))}
    </li>
  );
}

function refundOf({ isMine, paid, isRefunded }: Losses["calls"][number]): ReactNode {
  if (!paid) return null;
  const amount = formatMoney(paid.amount, paid.currency);
  if (isRefunded) return `${isMine ? "You" : "They"} get ${amount} back.`;
  return <strong>Your {amount} is not refunded, since the call is under 24 hours away.</strong>;
}

/** The memberships, calls and chat lines that a block would end, if there are any. */
export function LossList({ losses }: { losses: Losses }): ReactNode {
  const { memberships, calls, lineCount } = losses;
  if (memberships.length + calls.length + lineCount === 0) return null;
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
        {lineCount > 0 && <LinesLoss {...losses} />}
      </ul>
      <p>Unblocking does not undo this.</p>
    </div>
  );
}
