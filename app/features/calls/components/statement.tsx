import type { ReactElement, ReactNode } from "react";

/** What someone says of a missed call, as plain text. */
export function Statement({ by, children }: { by: ReactNode; children: string }): ReactElement {
  return (
    <figure className="text-sm">
      <figcaption className="mb-1.5 font-medium wrap-anywhere">{by}</figcaption>
      <blockquote dir="auto" className="rounded-xl bg-raised px-4 py-3 typed">
        {children || <span className="text-muted">They have added nothing.</span>}
      </blockquote>
    </figure>
  );
}
