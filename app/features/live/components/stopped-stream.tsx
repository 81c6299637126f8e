import { isRouteErrorResponse, Link } from "@remix-run/react";
import { ShieldX } from "lucide-react";
import type { ReactElement } from "react";
import { STOPPED } from "#app/features/live/stream.ts";
import { buttonClass } from "#app/ui/button.tsx";
import { EmptyState } from "#app/ui/empty-state.tsx";

/** Whether a route's error is the 404 of a stream that a moderator ended. */
export function wasStopped(error: unknown): boolean {
  return (
    isRouteErrorResponse(error) && (error.data as { message?: string } | null)?.message === STOPPED
  );
}

export function StoppedStream(): ReactElement {
  return (
    <EmptyState heading="h1" icon={ShieldX} title={STOPPED} text="Its recording is not available.">
      <Link to="/live" className={buttonClass()}>
        See who is live
      </Link>
    </EmptyState>
  );
}
