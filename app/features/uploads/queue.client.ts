import { ok, type Result } from "#app/lib/result.ts";
import { announce } from "#app/platform/broadcasts.ts";
import { readStored, writeStored } from "#app/platform/local-storage.client.ts";
import { askSite, trySite } from "#app/platform/site-calls.client.ts";
import { bookmarkKey, type Bookmark } from "./bookmarks.client.ts";
import type { Reservation } from "./reservations.server.ts";
import { speedometer } from "./speed.ts";
import { stayingAwake } from "./stay-awake.client.ts";
import { addUpload, changeUpload, currentUploads, removeUpload } from "./store.ts";
import { transfer } from "./transfer.client.ts";

const SHOW_DONE_MS = 4000;
const GONE = 404;

/** One file at a time, so that the first is playable soonest. */
let lastInLine = Promise.resolve();

/** The unfinished upload of this very file, or else a new one. */
async function reserve(file: File, key: string): Promise<Result<Bookmark>> {
  const bookmark = readStored<Bookmark>(key);
  if (bookmark) {
    const answer = await askSite("uploads", { step: "finish", videoId: bookmark.videoId });
    if (answer.ok || answer.status !== GONE) return ok(bookmark);
  }
  return askSite<Reservation>("uploads", { step: "begin", name: file.name, size: file.size });
}

async function run(
  file: File,
  key: string,
  bookmark: Bookmark,
  signal: AbortSignal,
): Promise<void> {
  const { videoId } = bookmark;
  const measure = speedometer();
  changeUpload(videoId, { state: "sending" });

  const result = await transfer({
    file,
    bookmark,
    signal,
    onBookmark: () => writeStored(key, bookmark),
    onProgress: (sent) =>
      changeUpload(videoId, { state: "sending", sent, bytesPerSecond: measure(sent) }),
    onInterrupted: () => changeUpload(videoId, { state: "reconnecting" }),
  });

  if (signal.aborted) return;
  if (!result.ok && result.status !== GONE)
    return changeUpload(videoId, { state: "failed", error: result.message });
  writeStored(key, null);
  changeUpload(videoId, { state: "done", sent: file.size });
  if (result.ok) setTimeout(() => removeUpload(videoId), SHOW_DONE_MS);
  else removeUpload(videoId);
}

function line(file: File, key: string, bookmark: Bookmark): void {
  const { videoId } = bookmark;
  const cancelled = new AbortController();
  let running: Promise<void> | undefined;

  async function stop(): Promise<void> {
    cancelled.abort();
    // Storage lets go of the part that it holds only while the reservation still stands.
    await running;
    writeStored(key, null);
    removeUpload(videoId);
  }

  async function cancel(): Promise<void> {
    await stop();
    // If the site cannot be reached, its sweep removes the video.
    await trySite("uploads", { step: "cancel", videoId });
    announce("videoChanged");
  }

  const { name, size } = file;
  const retry = (): void => line(file, key, bookmark);
  addUpload({
    videoId,
    name,
    size,
    sent: 0,
    bytesPerSecond: null,
    state: "waiting",
    stop,
    cancel,
    retry,
  });
  lastInLine = lastInLine.then(
    () => (running = stayingAwake(() => run(file, key, bookmark, cancelled.signal))),
  );
}

/** Makes the video at once, so that it can be edited, and gives its id. The bytes follow. */
export async function enqueue(file: File): Promise<Result<string>> {
  const key = await bookmarkKey(file);
  const reserved = await reserve(file, key);
  if (!reserved.ok) return reserved;

  const bookmark = reserved.value;
  const isInLine = currentUploads().some(
    ({ videoId, state }) => videoId === bookmark.videoId && state !== "failed",
  );
  if (!isInLine) {
    writeStored(key, bookmark);
    line(file, key, bookmark);
  }
  return ok(bookmark.videoId);
}
