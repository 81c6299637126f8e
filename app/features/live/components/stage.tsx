import type { ReactElement, ReactNode } from "react";
import type { Stream } from "#app/features/live/stream.ts";
import type { Thumbnail } from "#app/features/videos/video.ts";
import { formatCount } from "#app/lib/format.ts";
import { Badge, LiveBadge } from "#app/ui/badge.tsx";
import { LocalTime } from "#app/ui/time.tsx";
import { Countdown } from "./countdown.tsx";

function noticeOf({ phase, startsAt, isLate, isOpening }: Stream): ReactNode {
  if (phase === "ended") return "The stream has ended. Its recording will play here shortly.";
  if (phase !== "waiting" && isOpening) return "The stream is opening. Its picture starts shortly.";
  if (phase !== "waiting") return "This site cannot play streams at the moment.";
  if (!startsAt) return "The stream has not started yet.";
  return (
    <>
      The stream {isLate ? "was" : "is"} set for <LocalTime time={startsAt} />
      {isLate && ", and has not started"}.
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

export function StartTime({ startsAt, isLate }: Pick<Stream, "startsAt" | "isLate">): ReactNode {
  if (!startsAt) return <span>Not started</span>;
  return (
    <span>
      {isLate ? "Not started. Was due" : "Goes live"} <LocalTime time={startsAt} />
    </span>
  );
}

/** The badge and the count, or when it is to start or end. */
export function StreamStatus({ stream }: { stream: Stream }): ReactNode {
  const { phase, viewers, isPreviewing, secondsToEnd } = stream;
  switch (phase) {
    case "live":
      return (
        <>
          <LiveBadge /> <span>{formatCount(viewers, "viewer")}</span>
        </>
      );
    case "waiting":
      return (
        <>
          {isPreviewing && <Badge>Preview</Badge>} <StartTime {...stream} />
        </>
      );
    case "interrupted":
      if (!secondsToEnd) return <span>Interrupted</span>;
      return (
        <span>
          Interrupted. It ends in <Countdown seconds={secondsToEnd} /> unless it comes back.
        </span>
      );
    case "ended":
      return <span>Ended</span>;
  }
}
