import type { ReactElement, ReactNode } from "react";
import { METRICS } from "#app/features/stats/metrics.ts";
import type { Figures } from "#app/features/stats/stats.ts";

// On a phone or a tablet, a row's name takes a line of its own above its figures.
const ROW = "max-lg:grid max-lg:grid-cols-[4fr_5fr_5fr_4fr] max-sm:text-xs";
const CELL = "whitespace-nowrap lg:w-32 lg:pl-4 lg:text-right max-lg:nth-[n+4]:text-right";

interface Props {
  caption: string;
  /** Of the first column. */
  heading: string;
  rows: (Figures & { id: string; name: ReactNode })[];
}

export function FiguresTable({ caption, heading, rows }: Props): ReactElement {
  return (
    <table className="w-full text-left text-sm tabular-nums">
      <caption className="sr-only">{caption}</caption>
      <thead className="text-xs text-muted">
        <tr className={`${ROW} *:pb-2 *:font-medium`}>
          <th scope="col" className="max-lg:sr-only">
            {heading}
          </th>
          {METRICS.map(({ key, label }) => (
            <th key={key} scope="col" className={CELL}>
              {label}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.id} className={`${ROW} gap-y-1 border-t max-lg:py-3 lg:*:py-3`}>
            <th scope="row" className="col-span-full text-sm font-medium">
              {row.name}
            </th>
            {METRICS.map(({ key, format }) => (
              <td key={key} className={CELL}>
                {format(row[key])}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
