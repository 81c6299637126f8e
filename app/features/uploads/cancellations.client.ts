// A cancellation is kept until the site has heard it, even if the tab is closed first.
import { announce } from "#app/platform/broadcasts.ts";
import { storedKeys, writeStored } from "#app/platform/local-storage.client.ts";
import { pause } from "#app/platform/pause.client.ts";
import { askSite } from "#app/platform/site-calls.client.ts";

const PREFIX = "marquee:cancelled-upload:";
const PAUSE_MS = 10_000;

export function noteCancellation(videoId: string): void {
  writeStored(PREFIX + videoId, true);
}

/** Tries until the site answers. After a refusal, as when signed out, a later visit tries again. */
export async function sendCancellation(videoId: string, onUnreached?: () => void): Promise<void> {
  for (;;) {
    const answer = await askSite("uploads", { step: "cancel", videoId }).catch(() => undefined);
    if (answer?.ok) writeStored(PREFIX + videoId, null);
    if (answer) return announce("videoChanged");
    onUnreached?.();
    await pause(PAUSE_MS, new AbortController().signal);
  }
}

export function sendEarlierCancellations(): void {
  for (const key of storedKeys(PREFIX)) void sendCancellation(key.slice(PREFIX.length));
}
