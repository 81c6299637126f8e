import type { ReactNode } from "react";
import { refusalProps } from "#app/ui/refusal.ts";
import { usePageRefusal } from "#app/ui/use-small-form.ts";

interface Props {
  /** The ids of the comments on the page that still take replies. */
  openIds: string[];
  /** Whether the page has the form for a new comment. */
  hasComposer: boolean;
}

/**
 * Without JavaScript, a refused form may be gone from the page that comes back: its comment was
 * deleted, or comments were turned off. This gives the reason, and returns what was typed.
 */
export function LostRefusal({ openIds, hasComposer }: Props): ReactNode {
  const { error, refused = {} } = usePageRefusal();
  const { intent, commentId, comment } = refused;
  const isLost = intent
    ? typeof commentId === "string" && !openIds.includes(commentId)
    : !hasComposer;
  if (!error || !isLost) return null;

  return (
    <div
      {...refusalProps}
      className="grid grid-cols-1 gap-2 rounded-2xl border border-danger p-4 text-sm outline-none"
    >
      <p className="font-medium text-danger">{error}</p>
      {typeof comment === "string" && <p className="typed">{comment}</p>}
    </div>
  );
}
