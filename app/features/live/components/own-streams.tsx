import { Link } from "@remix-run/react";
import type { ReactElement } from "react";
import type { OwnStream } from "#app/features/live/queries.server.ts";
import { VisibilityBadge } from "#app/features/videos/components/visibility-badge.tsx";
import { studioPath } from "#app/features/videos/video.ts";
import { LiveBadge } from "#app/ui/badge.tsx";
import { Card } from "#app/ui/card.tsx";
import { Rows } from "#app/ui/rows.tsx";
import { StartTime } from "./stage.tsx";

export function OwnStreams({ streams }: { streams: OwnStream[] }): ReactElement {
  return (
    <Card title="Your streams">
      <Rows items={streams} empty="None is set up.">
        {({ id, title, visibility, phase, ...time }) => (
          <>
            <div className="min-w-0">
              <Link
                to={studioPath(id)}
                className="line-clamp-2 font-semibold typed hover:underline"
              >
                {title}
              </Link>
              <p className="mt-1 flex flex-wrap items-center gap-2 text-sm text-muted">
                <VisibilityBadge visibility={visibility} />
                {phase === "waiting" && <StartTime {...time} />}
                {phase === "interrupted" && "Interrupted"}
              </p>
            </div>
            {phase === "live" && <LiveBadge />}
          </>
        )}
      </Rows>
    </Card>
  );
}
