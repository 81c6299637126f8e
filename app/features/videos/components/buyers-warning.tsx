import type { ReactNode } from "react";
import { formatCount } from "#app/lib/format.ts";
import { Alert } from "#app/ui/alert.tsx";

export function BuyersWarning({ buyers }: { buyers: number }): ReactNode {
  if (buyers === 0) return null;
  return (
    <div className="mb-5">
      <Alert title={`${formatCount(buyers, "buyer")} will lose what they paid for`}>
        Nobody is refunded by this. You can refund them under Earnings.
      </Alert>
    </div>
  );
}
