import type { AudienceChange } from "#app/features/videos/schema.ts";
import { randomId } from "#app/lib/ids.ts";
import { ok, type Result } from "#app/lib/result.ts";
import { readStored, writeStored } from "#app/platform/local-storage.client.ts";
import { askSite } from "#app/platform/site-calls.client.ts";
import { bookmarkKey, type Bookmark } from "./bookmarks.client.ts";
import { noteCancellation, sendCancellation } from "./cancellations.client.ts";
import { isPaid } from "./files.ts";
import type { Reservation } from "./reservations.server.ts";
import { speedometer } from "./speed.ts";
import { stayingAwake } from "./stay-awake.client.ts";
import { addUpload, changeUpload, currentUploads, removeUpload, type Upload } from "./store.ts";
import { transfer } from "./transfer.client.ts";

const SHOW_DONE_MS = 4000;
const GONE = 404;

/** One file at a time, so that the first is playable soonest. */
let lastInLine = Promise.resolve();

/** The client ids of the files whose reservation was asked for, with no answer yet. */
const unanswered = new Map<string, string>();

/** The unfinished upload of this very file, or else a new one. */
async function reserve(file: File, key: string, chosen: AudienceChange): Promise<Result<Bookmark>> {
  const bookmark = readStored<Bookmark>(key);
  if (bookmark) {
    const { videoId } = bookmark;
    const answer = await askSite("uploads", { step: "finish", videoId });
    if (answer.ok || answer.status !== GONE) {
      const set =
        isPaid(chosen) && (await askSite("uploads", { step: "audience", videoId, ...chosen }));
      return set && !set.ok ? set : ok(bookmark);
    }
  }
  const clientId = unanswered.get(key) ?? randomId();
  unanswered.set(key, clientId);
  const begun = await askSite<Reservation>("uploads", {
    step: "begin",
    name: file.name,
    size: file.size,
    clientId,
    ...chosen,
  });
  if (begun.ok) unanswered.delete(key);
  return begun;
}

async function run(
  file: File,
  key: string,
  bookmark: Bookmark,
  signal: AbortSignal,
): Promise<void> {
  if (signal.aborted) return;
  const { videoId } = bookmark;
  const measure = speedometer();
  function show(changes: Partial<Upload>): void {
    if (!signal.aborted) changeUpload(videoId, changes);
  }
  show({ state: "sending" });

  const result = await transfer({
    file,
    bookmark,
    signal,
    onBookmark: () => signal.aborted || writeStored(key, bookmark),
    onProgress: (sent) => show({ state: "sending", sent, bytesPerSecond: measure(sent) }),
    onInterrupted: () => show({ state: "reconnecting" }),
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

  async function halt(): Promise<void> {
    cancelled.abort();
    writeStored(key, null);
    // Storage lets go of the part that it holds only while the reservation still stands.
    await running;
  }

  async function stop(): Promise<void> {
    await halt();
    removeUpload(videoId);
  }

  async function cancel(): Promise<void> {
    noteCancellation(videoId);
    changeUpload(videoId, { state: "cancelling" });
    await halt();
    await sendCancellation(videoId, () => changeUpload(videoId, { state: "cancelledOffline" }));
    removeUpload(videoId);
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
export async function enqueue(file: File, chosen: AudienceChange): Promise<Result<string>> {
  const key = await bookmarkKey(file);
  const reserved = await reserve(file, key, chosen);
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
