import { Film, Radio } from "lucide-react";
import type { ReactElement } from "react";
import { PAID_LABELS, type VideoSummary } from "#app/features/videos/video.ts";
import { formatClock } from "#app/lib/format.ts";
import { LiveBadge } from "#app/ui/badge.tsx";

const OFF_AIR = { waiting: "Not started", interrupted: "Interrupted", ended: "Ended" };

interface Props {
  video: Pick<VideoSummary, "thumbnail" | "durationSeconds"> &
    Partial<Pick<VideoSummary, "audience" | "isLocked" | "status" | "streamPhase">>;
  /** How wide it is drawn, as the `sizes` attribute says it. */
  sizes: string;
  /** For those in view when the page opens. */
  isEager?: boolean;
  progress?: number;
}

export function Thumbnail({
  video: { thumbnail, durationSeconds, audience, isLocked, status, streamPhase },
  sizes,
  isEager,
  progress,
}: Props): ReactElement {
  const isWide = thumbnail && thumbnail.width > thumbnail.height * 1.3;
  const Placeholder = status === "streaming" ? Radio : Film;
  return (
    <div className="relative grid aspect-video place-items-center overflow-hidden rounded-xl bg-raised text-muted">
      {thumbnail ? (
        <img
          loading={isEager ? "eager" : "lazy"}
          decoding="async"
          sizes={sizes}
          srcSet={thumbnail.srcSet}
          src={thumbnail.src}
          alt=""
          className={`absolute size-full duration-300 motion-safe:transition-transform motion-safe:group-hover:scale-104 ${isWide ? "object-cover" : "bg-black object-contain"}`}
        />
      ) : (
        <Placeholder className="size-8" />
      )}
      {status === "streaming" && streamPhase && (
        <span className="absolute top-2 left-2 flex">
          {streamPhase === "live" ? (
            <LiveBadge />
          ) : (
            <span className="rounded-md bg-black/80 px-1.5 py-0.5 text-xs font-medium text-white">
              {OFF_AIR[streamPhase]}
            </span>
          )}
        </span>
      )}
      {durationSeconds !== null && (
        <span className="absolute right-2 bottom-2 rounded-md bg-black/80 px-1.5 py-0.5 text-xs font-medium text-white tabular-nums">
          {formatClock(durationSeconds)}
        </span>
      )}
      {isLocked && (
        <span className="absolute bottom-2 left-2 rounded-md bg-accent px-1.5 py-0.5 text-xs font-medium text-on-accent">
          {PAID_LABELS[audience === "members" ? audience : "buyers"]}
        </span>
      )}
      {progress !== undefined && (
        <span
          role="img"
          aria-label={`${Math.floor(progress * 100)}% watched`}
          className="absolute inset-x-0 bottom-0 h-1 bg-white/35"
        >
          <span className="block h-full bg-accent" style={{ width: `${progress * 100}%` }} />
        </span>
      )}
    </div>
  );
}
