import { useEffect, useState } from "react";
import { fetchResource } from "#app/platform/site-calls.client.ts";
import type { Video } from "./video.ts";

const ASK_EVERY_MS = 1000;

/** The video as it is now: null if it is gone or hidden, undefined if the site did not answer. */
export function fetchVideo(id: string): Promise<Video | null | undefined> {
  return fetchResource(`videos/${id}`);
}

function isChanging({ status, pendingRenditions, filesAreMoving }: Video): boolean {
  return (
    status === "uploading" || status === "processing" || pendingRenditions > 0 || filesAreMoving
  );
}

/**
 * Follows a video while it is being worked on. Revalidating the route instead would, on a lost
 * connection, replace the page and all that was typed with an error.
 */
export function useChangingVideo(
  loaded: Video,
  isOfInterest: (video: Video) => boolean = () => true,
): Video {
  const [update, setUpdate] = useState<{ of: Video; video: Video }>();
  const video = update?.of === loaded ? update.video : loaded;
  const isFollowing = isChanging(video) && isOfInterest(video);

  useEffect(() => {
    if (!isFollowing) return;
    let isWanted = true;
    async function follow(): Promise<void> {
      const latest = document.hidden ? undefined : await fetchVideo(loaded.id);
      if (!isWanted || latest === null) return;
      if (latest) setUpdate({ of: loaded, video: latest });
      timer = setTimeout(() => void follow(), ASK_EVERY_MS);
    }
    let timer = setTimeout(() => void follow(), ASK_EVERY_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [loaded, isFollowing]);

  return video;
}
