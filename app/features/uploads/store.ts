// What this tab is uploading. It lives outside React, so that it outlasts any one page.
import { useSyncExternalStore } from "react";

export interface Upload {
  videoId: string;
  name: string;
  size: number;
  sent: number;
  bytesPerSecond: number | null;
  state:
    "waiting" | "sending" | "reconnecting" | "done" | "failed" | "cancelling" | "cancelledOffline";
  error?: string;
  /** Ends the transfer, and leaves the video to the caller. */
  stop: () => Promise<void>;
  /** Ends it and removes the video. It settles once the site has been told, however late. */
  cancel: () => Promise<void>;
  retry: () => void;
}

const NONE: Upload[] = [];
const listeners = new Set<() => void>();
let uploads = NONE;

function publish(next: Upload[]): void {
  uploads = next;
  for (const listener of listeners) listener();
}

export const currentUploads = (): Upload[] => uploads;

export function addUpload(upload: Upload): void {
  publish([...uploads.filter(({ videoId }) => videoId !== upload.videoId), upload]);
}

export function changeUpload(videoId: string, changes: Partial<Upload>): void {
  publish(
    uploads.map((upload) => (upload.videoId === videoId ? { ...upload, ...changes } : upload)),
  );
}

export function removeUpload(videoId: string): void {
  publish(uploads.filter((upload) => upload.videoId !== videoId));
}

function onUploadsChange(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useUploads(): Upload[] {
  return useSyncExternalStore(onUploadsChange, currentUploads, () => NONE);
}
