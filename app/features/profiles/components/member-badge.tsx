import type { ReactElement } from "react";

export function MemberBadge(): ReactElement {
  return (
    <span className="shrink-0 rounded-md border border-link px-1.5 text-xs/5 font-semibold text-link">
      Member
    </span>
  );
}
