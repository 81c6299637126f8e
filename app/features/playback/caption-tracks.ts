export const captionsOf = (element: HTMLVideoElement): TextTrack[] =>
  [...element.textTracks].filter(({ kind }) => kind === "captions");

export const shownCaptions = (element: HTMLVideoElement): TextTrack | undefined =>
  captionsOf(element).find(({ mode }) => mode === "showing");

/** Undefined turns captions off. */
export function showCaptions(element: HTMLVideoElement, chosen: TextTrack | undefined): void {
  for (const track of captionsOf(element)) {
    // When a track is added, Chromium also shows one whose mode has never changed. So each changes.
    track.mode = "hidden";
    track.mode = track === chosen ? "showing" : "disabled";
  }
}
