import type { ReactElement } from "react";
import type { Month } from "#app/features/billing/payments.server.ts";
import { formatMoney } from "#app/lib/money.ts";

const COLUMNS = [
  ["gross", "Gross"],
  ["refunds", "Refunds"],
  ["fees", "Fees"],
  ["net", "Net"],
] as const;

const months = new Intl.DateTimeFormat("en", { month: "short", year: "numeric", timeZone: "UTC" });

export function EarningsTable({ earnings }: { earnings: Month[] }): ReactElement {
  return (
    <div
      role="region"
      aria-label="Earnings by month"
      tabIndex={0}
      className="overflow-x-auto rounded-xl border bg-page"
    >
      <table className="w-full text-right text-sm tabular-nums [&_:is(th,td)]:p-2 sm:[&_:is(th,td)]:p-3.5">
        <thead className="text-muted">
          <tr>
            <th className="text-left font-medium">Month</th>
            {COLUMNS.map(([key, heading]) => (
              <th key={key} className="font-medium">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {earnings.map((row) => (
            <tr key={row.month + row.currency} className="border-t">
              <th scope="row" className="text-left font-medium">
                {months.format(new Date(row.month))}
              </th>
              {COLUMNS.map(([key]) => (
                <td key={key} className="last:font-semibold">
                  {formatMoney(row[key], row.currency)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
