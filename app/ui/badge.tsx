import type { ReactElement, ReactNode } from "react";

export function Badge({ children }: { children: ReactNode }): ReactElement {
  return (
    <span className="inline-flex shrink-0 items-center gap-1 rounded-md bg-raised px-1.5 py-0.5 text-xs font-medium text-muted [&>svg]:size-3">
      {children}
    </span>
  );
}

export function LiveBadge(): ReactElement {
  return (
    <span className="shrink-0 rounded-md bg-red-600 px-1.5 py-0.5 text-xs font-bold tracking-wide text-white">
      LIVE
    </span>
  );
}
