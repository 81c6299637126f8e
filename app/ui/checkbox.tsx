import type { ComponentProps, ReactElement } from "react";

export function Checkbox({ children, ...input }: ComponentProps<"input">): ReactElement {
  return (
    <label className="flex min-h-11 cursor-pointer items-center gap-3 text-sm">
      <input type="checkbox" className="size-5 shrink-0 accent-link" {...input} />
      <span className="min-w-0 wrap-anywhere">{children}</span>
    </label>
  );
}
