// Loaded only for a stream, which needs the whole of hls.js: its sound is a playlist of its own.
import { useEffect, useRef, useState, type ReactElement } from "react";
import { LiveStream } from "#app/features/playback/live-stream.client.ts";
import { LiveBadge } from "#app/ui/badge.tsx";
import { ControlBar } from "./control-bar.tsx";

interface Props {
  element: HTMLVideoElement;
  playlist: string;
  autoPlay: boolean;
  isOnAir: boolean;
}

export function LiveControls({ element, playlist, autoPlay, isOnAir }: Props): ReactElement {
  const [isWaiting, setIsWaiting] = useState(false);
  const newest = useRef(playlist);
  useEffect(() => void (newest.current = playlist), [playlist]);

  useEffect(() => {
    const stream = new LiveStream(element, {
      playlist: () => newest.current,
      autoPlay,
      onWaiting: setIsWaiting,
    });
    return () => stream.stop();
  }, [element, autoPlay]);

  return (
    <>
      {isWaiting && (
        <p
          role="status"
          className="pointer-events-none absolute inset-x-0 bottom-12 mx-auto w-fit rounded-full bg-black/75 px-4 py-1.5 text-sm font-medium text-white"
          slot="top-chrome"
          {...{ noautohide: "" }}
        >
          Waiting for the stream...
        </p>
      )}
      <ControlBar
        element={element}
        position={
          <span className="ml-2 flex items-center">{isOnAir && !isWaiting && <LiveBadge />}</span>
        }
      />
    </>
  );
}
