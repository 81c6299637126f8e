// Loaded only for a stream, which needs the whole of hls.js: its sound is a playlist of its own.
import { useEffect, useRef, type ReactElement } from "react";
import { LiveStream } from "#app/features/playback/live-stream.client.ts";
import { LiveBadge } from "#app/ui/badge.tsx";
import { ControlBar } from "./control-bar.tsx";

interface Props {
  element: HTMLVideoElement;
  playlist: string;
  autoPlay: boolean;
}

export function LiveControls({ element, playlist, autoPlay }: Props): ReactElement {
  const newest = useRef(playlist);
  useEffect(() => void (newest.current = playlist), [playlist]);

  useEffect(() => {
    const stream = new LiveStream(element, () => newest.current, autoPlay);
    return () => stream.stop();
  }, [element, autoPlay]);

  return (
    <ControlBar
      element={element}
      position={
        <span className="ml-2 flex items-center">
          <LiveBadge />
        </span>
      }
    />
  );
}
