/**
 * Plays each new source of a <video>, unless the viewer has paused it. A change of source pauses
 * the element without an event, so `autoplay` carries the viewer's wish.
 */
export function keepPlaying(video: HTMLVideoElement, signal: AbortSignal): void {
  const on = (event: string, listener: () => void): void =>
    video.addEventListener(event, listener, { signal });

  // The events come late. A try with sound tells of a pause that is already over.
  on("play", () => (video.autoplay ||= !video.paused));
  on("pause", () => (video.autoplay &&= !video.paused));

  // Left to the attribute, Chromium would pause a muted picture that is out of view.
  on("loadedmetadata", () => {
    if (!video.autoplay) return;
    video.play().catch(({ name }: DOMException) => {
      // As on an iPhone in Low Power Mode. It then waits for a press.
      if (name === "NotAllowedError") video.autoplay = false;
    });
  });
}
