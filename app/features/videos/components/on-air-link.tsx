import { Link } from "@remix-run/react";
import type { ReactElement } from "react";
import type { OnAir } from "#app/features/videos/on-air.server.ts";
import { watchPath } from "#app/features/videos/video.ts";
import { formatCount } from "#app/lib/format.ts";
import { LiveBadge } from "#app/ui/badge.tsx";

export function OnAirLink({ stream: { id, title, viewers } }: { stream: OnAir }): ReactElement {
  return (
    <Link
      to={watchPath(id)}
      className="flex items-center gap-3 rounded-2xl border bg-surface p-4 hover:bg-raised"
    >
      <LiveBadge />
      <span className="line-clamp-2 flex-1 font-semibold typed">{title}</span>
      <span className="shrink-0 text-sm text-muted">{formatCount(viewers, "viewer")}</span>
    </Link>
  );
}
