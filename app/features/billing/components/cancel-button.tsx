import type { ReactElement } from "react";
import type { Membership } from "#app/features/billing/billing.ts";
import { buttonClass } from "#app/ui/button.tsx";
import { PageButton } from "#app/ui/page-button.tsx";
import { LocalDate } from "#app/ui/time.tsx";

/** Asks first where cancelling loses something that resuming would not simply bring back. */
export function CancelButton({ membership }: { membership: Membership }): ReactElement {
  const { status, hasFreeMonth, periodEnd } = membership;
  if (status === "active" && !hasFreeMonth) {
    return (
      <PageButton fields={{ intent: "cancel" }} look="secondary">
        Cancel Membership
      </PageButton>
    );
  }

  return (
    <details className="open:w-full">
      <summary className={buttonClass("secondary", "[&::-webkit-details-marker]:hidden")}>
        Cancel Membership
      </summary>
      <div className="mt-3 grid justify-items-start gap-3 rounded-xl border bg-page p-4 text-sm">
        {status === "overdue" ? (
          <p>Your access ends at once. If you join again, it is at the price of that day.</p>
        ) : (
          <p>
            You were given a free month from <LocalDate time={periodEnd} />. If you cancel, your
            access ends on that day, and you lose the free month.
          </p>
        )}
        <PageButton fields={{ intent: "cancel", despiteFreeMonth: "on" }} look="danger">
          Cancel Anyway
        </PageButton>
      </div>
    </details>
  );
}
