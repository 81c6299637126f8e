import { CircleAlert } from "lucide-react";
import type { ComponentProps, ReactElement, ReactNode } from "react";
import { refusalProps } from "./refusal.ts";

export function Alert({ title, children, ...box }: ComponentProps<"div">): ReactElement {
  return (
    <div
      role="alert"
      className="flex gap-3 rounded-xl border border-danger/30 bg-danger/8 p-4 text-sm text-danger outline-none"
      {...box}
    >
      <CircleAlert className="size-5 shrink-0" />
      <div className="min-w-0 wrap-anywhere">
        {title && <p className="mb-1 font-semibold">{title}</p>}
        {children}
      </div>
    </div>
  );
}

/** Why a form was refused, where no one field is to blame. */
export function FormError({ error }: { error: string | undefined }): ReactNode {
  return error && <Alert {...refusalProps}>{error}</Alert>;
}
