import { useEffect, useState, type ReactElement } from "react";
import { reportPresence, startReports } from "#app/features/playback/reports.ts";
import { useSoundIsBlocked } from "#app/features/playback/use-sound.ts";
import type { Phase, Video } from "#app/features/videos/video.ts";
import { PlayerFrame, useLazy } from "./player-frame.tsx";

const loadControls = () => import("./live-controls.tsx");

interface Props {
  video: Video;
  /** The playlist's address changes with its token, which does not restart it. */
  source: { playlist: string; width: number | null; height: number | null; phase: Phase };
  autoPlay?: boolean;
  /** For its creator: silent, or the stream would hear itself. */
  isPreview?: boolean;
}

export function LivePlayer({ video, source, autoPlay = true, isPreview }: Props): ReactElement {
  const { playlist, width, height } = source;
  const [element, setElement] = useState<HTMLVideoElement | null>(null);
  // A change of source would cut short the try with sound.
  const [hasPlayed, setHasPlayed] = useState(false);
  const lazy = useLazy(loadControls);
  const soundIsBlocked = useSoundIsBlocked(hasPlayed && autoPlay && !isPreview ? element : null);

  const { id } = video;
  useEffect(() => {
    if (!element || isPreview) return;
    const stops = [
      startReports(element, { id, duration: Infinity, keepsHistory: false }),
      reportPresence(element, id),
    ];
    return () => stops.forEach((stop) => stop());
  }, [element, id, isPreview]);

  return (
    <PlayerFrame
      shape={width && height ? width / height : 16 / 9}
      silenced={soundIsBlocked ? element : null}
    >
      <video
        ref={setElement}
        slot="media"
        poster={video.thumbnail?.src}
        muted={autoPlay}
        playsInline
        onPlaying={() => setHasPlayed(true)}
        className="size-full"
      />
      {element && lazy && (
        <lazy.LiveControls
          element={element}
          playlist={playlist}
          autoPlay={autoPlay}
          isOnAir={source.phase === "live"}
        />
      )}
      <noscript>
        <p className="absolute inset-0 grid place-items-center bg-black p-6 text-center text-white">
          A live stream needs JavaScript to play. Its recording will not.
        </p>
      </noscript>
    </PlayerFrame>
  );
}
