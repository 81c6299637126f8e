import { Link } from "@remix-run/react";
import { ChevronRight } from "lucide-react";
import type { ReactElement } from "react";
import { callPath, titleOf, type Call } from "#app/features/calls/call.ts";
import { whenIs } from "#app/features/calls/when.ts";
import { formatMoney } from "#app/lib/money.ts";
import { Badge } from "#app/ui/badge.tsx";
import { Rows } from "#app/ui/rows.tsx";

export function When({ call }: { call: Call }): ReactElement {
  return (
    <time dateTime={call.startsAt} suppressHydrationWarning>
      {whenIs(call)}
    </time>
  );
}

export function CallBadges({ call }: { call: Call }): ReactElement {
  const { isHost, isCancelled, isNoShow, payment } = call;
  return (
    <span className="flex flex-wrap gap-1.5">
      <Badge>{isHost ? "You host" : "You booked"}</Badge>
      <Badge>{payment ? formatMoney(payment.amount, payment.currency) : "Free"}</Badge>
      {isCancelled && <Badge>Cancelled</Badge>}
      {payment?.isRefunded && <Badge>Refunded</Badge>}
      {isNoShow && <Badge>No-show reported</Badge>}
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
