import { fetchResource } from "#app/platform/site-calls.client.ts";
import { useFollowed } from "#app/platform/use-followed.ts";
import type { Video } from "./video.ts";

/** The video as it is now: null if it is gone or hidden, undefined if the site did not answer. */
export function fetchVideo(id: string): Promise<Video | null | undefined> {
  return fetchResource(`videos/${id}`);
}

function isChanging({ status, pendingRenditions, filesAreMoving, original }: Video): boolean {
  if (original?.sound?.state === "changing") return true;
  return (
    status === "uploading" || status === "processing" || pendingRenditions > 0 || filesAreMoving
  );
}

/** Follows a video while it is being worked on. */
export function useChangingVideo(
  loaded: Video,
  isOfInterest: (video: Video) => boolean = () => true,
): Video {
  return useFollowed(loaded, {
    ask: () => fetchVideo(loaded.id),
    everyMs: 1000,
    isChanging: (video) => isChanging(video) && isOfInterest(video),
  });
}
