import { useEffect, useRef, useState } from "react";
import { fetchVideo } from "#app/features/videos/use-changing-video.ts";
import type { Video } from "#app/features/videos/video.ts";
import { Stream } from "./stream.client.ts";

interface Streaming {
  /** The short side of each quality. Empty where the browser chooses by itself. */
  levels: number[];
  setLevel: (level: number) => void;
  /** It was deleted or made Private while it played. */
  isGone: boolean;
}

const playlistOf = ({ playPath }: Pick<Video, "playPath">): string => `${playPath}/master.m3u8`;

export function useAdaptiveStream(element: HTMLVideoElement, { id, playPath }: Video): Streaming {
  const stream = useRef<Stream>();
  // The stream renews its own addresses. A page that reloads its data must not restart it.
  const [playlist] = useState(playlistOf({ playPath }));
  const [levels, setLevels] = useState<number[]>([]);
  const [isGone, setIsGone] = useState(false);

  useEffect(() => {
    const started = (stream.current = new Stream(element, {
      playlist,
      renew: async () => {
        const video = await fetchVideo(id);
        return video && playlistOf(video);
      },
      onLevels: setLevels,
      onGone: () => {
        element.pause();
        setIsGone(true);
      },
    }));
    return () => started.stop();
  }, [element, id, playlist]);

  return { levels, setLevel: (level) => stream.current?.setLevel(level), isGone };
}
