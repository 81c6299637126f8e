import type { ReactElement, ReactNode } from "react";
import type { Stream } from "#app/features/live/stream.ts";
import type { Thumbnail } from "#app/features/videos/video.ts";
import { formatCount } from "#app/lib/format.ts";
import { LiveBadge } from "#app/ui/badge.tsx";
import { LocalTime } from "#app/ui/time.tsx";

function noticeOf({ phase, startsAt, isOpening }: Stream): ReactNode {
  if (phase === "ended") return "The stream has ended. Its recording will play here shortly.";
  if (phase !== "waiting" && isOpening)
    return "The stream is opening. Its picture starts in a moment.";
  if (phase !== "waiting") return "This site cannot play streams at the moment.";
  if (!startsAt) return "The stream has not started yet.";
  return (
    <>
      The stream is set for <LocalTime time={startsAt} />.
    </>
  );
}

/** In the player's place, while there is nothing to play. */
export function Stage({
  stream,
  poster,
}: {
  stream: Stream;
  poster: Thumbnail | null;
}): ReactElement {
  return (
    <div className="player grid! place-items-center [--shape:16/9]">
      {poster && (
        <img src={poster.src} alt="" className="absolute size-full object-cover opacity-30" />
      )}
      <p role="status" className="relative p-6 text-center font-medium text-white">
        {noticeOf(stream)}
      </p>
    </div>
  );
}

/** The badge and the count, or when it is to start. */
export function StreamStatus({ stream }: { stream: Stream }): ReactNode {
  const { phase, viewers, startsAt } = stream;
  if (phase === "live") {
    return (
      <>
        <LiveBadge /> <span>{formatCount(viewers, "viewer")}</span>
      </>
    );
  }
  if (phase !== "waiting") return <span>{phase === "ended" ? "Ended" : "Interrupted"}</span>;
  return (
    <span>
      {startsAt ? (
        <>
          Live <LocalTime time={startsAt} />
        </>
      ) : (
        "Not started"
      )}
    </span>
  );
}
