import { useEffect, useState } from "react";
import { readStored, writeStored } from "#app/platform/local-storage.client.ts";
import { isWebKit } from "./webkit.ts";

const MUTED_BY_CHOICE = "marquee:muted";

/** Asks with an empty element, which disturbs nothing. */
async function isSoundRefused(): Promise<boolean> {
  const probe = new Audio();
  const refusal = probe.play().catch((error: DOMException) => error);
  probe.pause();
  return (await refusal)?.name === "NotAllowedError";
}

/** Resolves to false if the browser will play it only in silence. */
async function tryWithSound(element: HTMLVideoElement): Promise<boolean> {
  const wasStopped = element.paused && element.played.length > 0;
  if (wasStopped) return true;
  // A refusal pauses the picture. WebKitGTK can repeat that pause after it has been undone.
  if (isWebKit() && (await isSoundRefused())) return !element.muted;

  element.muted = false;
  const refusal = await element.play().catch((error: DOMException) => error);
  if (refusal?.name !== "NotAllowedError") return true;
  element.muted = true;
  await element.play().catch(() => undefined);
  return false;
}

/**
 * The server's <video> is muted, since only that is sure to autoplay. This turns the sound on,
 * unless the viewer last turned it off. It is true while the browser insists on silence.
 */
export function useSoundIsBlocked(element: HTMLVideoElement | null): boolean {
  const [isBlocked, setIsBlocked] = useState(false);

  useEffect(() => {
    if (!element) return;
    const listening = new AbortController();
    let isForced = false;

    function noteChoice(this: HTMLVideoElement): void {
      if (isForced && this.muted) return;
      setIsBlocked((isForced = false));
      writeStored(MUTED_BY_CHOICE, this.muted);
    }

    void (readStored(MUTED_BY_CHOICE) ? Promise.resolve(true) : tryWithSound(element)).then(
      (isAllowed) => {
        setIsBlocked((isForced = !isAllowed));
        element.addEventListener("volumechange", noteChoice, { signal: listening.signal });
      },
    );
    return () => listening.abort();
  }, [element]);

  return isBlocked;
}
