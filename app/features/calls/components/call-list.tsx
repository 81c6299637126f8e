import { Link } from "@remix-run/react";
import { ChevronRight } from "lucide-react";
import type { ReactElement } from "react";
import { callPath, titleOf, type Call, type Claim } from "#app/features/calls/call.ts";
import { paidOf, refundBadgeOf } from "#app/features/calls/money.ts";
import { whenIs, type Times } from "#app/features/calls/when.ts";
import { Badge } from "#app/ui/badge.tsx";
import { Rows } from "#app/ui/rows.tsx";

export function When({ call }: { call: Times }): ReactElement {
  return (
    <time dateTime={call.startsAt} suppressHydrationWarning>
      {whenIs(call)}
    </time>
  );
}

function noShowBadgeOf(claim: Claim | null): string {
  if (claim?.outcome === "rejected") return "No-show not upheld";
  return claim?.isContested && !claim.outcome ? "No-show contested" : "No-show reported";
}

export function CallBadges({ call }: { call: Call }): ReactElement {
  const { isHost, isCancelled, isNoShow, claim, payment } = call;
  const refund = payment && refundBadgeOf(payment);
  return (
    <span className="flex flex-wrap gap-1.5">
      <Badge>{isHost ? "You host" : "You booked"}</Badge>
      <Badge>{payment ? paidOf(payment) : "Free"}</Badge>
      {isCancelled && <Badge>Cancelled</Badge>}
      {refund && <Badge>{refund}</Badge>}
      {isNoShow && <Badge>{noShowBadgeOf(claim)}</Badge>}
    </span>
  );
}

export function CallList({ calls, empty }: { calls: Call[]; empty: string }): ReactElement {
  return (
    <Rows items={calls} empty={empty}>
      {(call) => (
        <Link
          to={callPath(call.id)}
          className="group flex min-w-0 flex-1 items-center gap-4 rounded-md"
        >
          <span className="grid min-w-0 flex-1 grid-cols-1 gap-1.5">
            <span className="truncate font-medium group-hover:underline">{titleOf(call)}</span>
            <span className="text-sm text-muted">
              <When call={call} />
            </span>
            <CallBadges call={call} />
          </span>
          <ChevronRight className="size-5 shrink-0 text-muted" />
        </Link>
      )}
    </Rows>
  );
}
