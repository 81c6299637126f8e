import type MediaTimeDisplay from "media-chrome/dist/media-time-display.js";
import { useEffect, useRef, type ReactElement } from "react";

// Media Source cuts times to the microsecond, so a video of 3 s ends at 2.999999.
const SHORTFALL_SECONDS = 0.001;

/** media-chrome has no setting for this, so the display is given accessors of its own. */
function correct(
  display: MediaTimeDisplay,
  time: "mediaDuration" | "mediaCurrentTime",
  correction: (seconds: number | undefined) => number,
): void {
  const inherited = Object.getPrototypeOf(display) as MediaTimeDisplay;
  Object.defineProperty(display, time, {
    configurable: true,
    get: () => correction(Reflect.get(inherited, time, display)),
    set: (seconds: number) => Reflect.set(inherited, time, seconds, display),
  });
}

/** Shows the length that the video's card has. A browser's own differs a little with each source. */
export function Clock({ length }: { length: number | null }): ReactElement {
  const element = useRef<MediaTimeDisplay>(null);
  useEffect(() => {
    const display = element.current;
    if (!display || length === null) return;
    correct(display, "mediaDuration", () => length);
    correct(display, "mediaCurrentTime", (now = 0) => Math.min(now + SHORTFALL_SECONDS, length));
    display.update();
  }, [length]);

  return <media-time-display {...{ ref: element }} showduration="" notoggle="" />;
}
