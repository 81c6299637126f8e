/** For this long after the first frame, a pause that the viewer did not ask for is undone. */
const SETTLING_MS = 3000;

/** With sound if it may, or else in silence. If even that is refused, it waits for a press. */
async function play(video: HTMLVideoElement): Promise<void> {
  const refusal = await video.play().catch((error: DOMException) => error);
  if (refusal?.name !== "NotAllowedError") return;
  if (video.muted) return void (video.autoplay = false);
  video.muted = true;
  return play(video);
}

/**
 * Plays each new source of a <video>, unless the viewer has paused it. A change of source pauses
 * the element without an event, so `autoplay` carries the viewer's wish.
 *
 * WebKit may drop `muted` at a source's first frame, and pause the video then or just after.
 */
export function keepPlaying(video: HTMLVideoElement, signal: AbortSignal): void {
  const on = (event: string, listener: () => void): void =>
    video.addEventListener(event, listener, { signal });
  let isStarting = false;
  let startsMuted = false;
  let settledAt = performance.now() + SETTLING_MS;

  on("loadedmetadata", () => {
    isStarting = true;
    startsMuted = video.muted;
    // Left to the attribute, Chromium would pause a muted picture that is out of view.
    if (video.autoplay) void play(video);
  });

  on("canplay", () => {
    if (!isStarting) return;
    isStarting = false;
    settledAt = performance.now() + SETTLING_MS;
    if (startsMuted && !navigator.userActivation.isActive) video.muted = true;
    if (video.autoplay && video.paused && !video.ended) void play(video);
  });

  // It may drop `muted` again later, and the same pause follows.
  on("volumechange", () => {
    const isUnasked = !video.muted && !navigator.userActivation.isActive;
    if (isUnasked) settledAt = performance.now() + SETTLING_MS;
  });

  on("play", () => (video.autoplay ||= !video.paused));
  on("pause", () => {
    if (!video.paused) return;
    const isSettling = isStarting || performance.now() < settledAt;
    if (isSettling && video.autoplay && !video.ended) void play(video);
    else video.autoplay = false;
  });

  // The event does not say who paused it, but the controls call this, and the browser does not.
  video.pause = () => {
    video.autoplay = false;
    HTMLMediaElement.prototype.pause.call(video);
  };
  signal.addEventListener("abort", () => Reflect.deleteProperty(video, "pause"));
}
