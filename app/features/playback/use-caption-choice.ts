import { useEffect } from "react";
import { readStored, writeStored } from "#app/platform/local-storage.client.ts";
import { captionsOf, showCaptions, shownCaptions } from "./caption-tracks.ts";

const CHOICE = "marquee:captions";

interface Choice {
  isOn: boolean;
  /** The last that was chosen. It is kept while captions are off. */
  language?: string;
}

const baseOf = (language: string): string => language.replace(/-.*/, "");

/** In the language that was last chosen, or else one of the browser's, or else the first. */
function bestCaptions(element: HTMLVideoElement): TextTrack | undefined {
  const tracks = captionsOf(element);
  for (const wanted of [readStored<Choice>(CHOICE)?.language ?? "", ...navigator.languages]) {
    const found =
      tracks.find(({ language }) => language === wanted) ??
      tracks.find(({ language }) => baseOf(language) === baseOf(wanted));
    if (found) return found;
  }
  return tracks[0];
}

/** Captions are on or off as the viewer last left them in this browser, and in the same language. */
export function useCaptionChoice(element: HTMLVideoElement): void {
  useEffect(() => {
    // With no choice yet, the device's own setting for captions stands.
    const stored = readStored<Choice>(CHOICE);
    if (stored) showCaptions(element, stored.isOn ? bestCaptions(element) : undefined);

    let known = shownCaptions(element);
    function noteChoice(): void {
      const shown = shownCaptions(element);
      // The scrubber's tracks raise this event too.
      if (shown === known) return;
      known = shown;
      const language = shown?.language ?? readStored<Choice>(CHOICE)?.language;
      writeStored(CHOICE, { isOn: Boolean(shown), language } satisfies Choice);
    }

    // media-chrome's button and key would choose a language by a memory of their own.
    function toggle(event: Event): void {
      event.stopPropagation();
      showCaptions(element, shownCaptions(element) ? undefined : bestCaptions(element));
    }

    const listening = new AbortController();
    const { signal } = listening;
    element.textTracks.addEventListener("change", noteChoice, { signal });
    document.addEventListener("mediatogglesubtitlesrequest", toggle, { signal, capture: true });
    return () => listening.abort();
  }, [element]);
}
