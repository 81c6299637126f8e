import { useEffect } from "react";
import { shownCaptions } from "./caption-tracks.ts";

/** The same height as the rule for `::-webkit-media-text-track-container` in styles.css. */
const CONTROLS_HEIGHT_PX = 68;
/** About the most that a line takes of the picture's height. */
const LINE_HEIGHT_PERCENT = 9;
/** The standard's word is "end", but Firefox's `adjustBoxPosition` has "center" and "end" swapped. */
const BY_LOWER_EDGE = "center";

type Placement = Pick<VTTCue, "line" | "lineAlign" | "snapToLines">;

/** Whether it is placed at the foot of the picture, as a cue is that has no `line` of its own. */
function isAtFoot({ line, snapToLines, vertical }: VTTCue): boolean {
  return !vertical && (line === "auto" || (snapToLines ? line < 0 : line >= 75));
}

/** Keeps captions above the controls while those show, in a browser whose captions CSS cannot move. */
export function useLiftedCaptions(element: HTMLVideoElement): void {
  useEffect(() => {
    const controller = element.closest("media-controller");
    if (!controller || CSS.supports("selector(::-webkit-media-text-track-container)")) return;
    const lifted = new Map<VTTCue, Placement>();

    function lower(): void {
      for (const [cue, placement] of lifted) Object.assign(cue, placement);
      lifted.clear();
    }

    const place = (): void => {
      if (controller.matches("[userinactive]:not([mediapaused])")) return lower();
      let foot = Math.floor(100 - (100 * CONTROLS_HEIGHT_PX) / element.clientHeight);
      const showing = [...(shownCaptions(element)?.activeCues ?? [])] as VTTCue[];
      for (const cue of showing.filter((one) => lifted.has(one) || isAtFoot(one))) {
        const { line, lineAlign, snapToLines } = cue;
        if (!lifted.has(cue)) lifted.set(cue, { snapToLines, line, lineAlign });
        // Moving a cue can raise `cuechange` again, so one that is in place is left alone.
        if (line !== Math.max(0, foot)) {
          Object.assign(cue, {
            snapToLines: false,
            line: Math.max(0, foot),
            lineAlign: BY_LOWER_EDGE,
          });
        }
        // Firefox would push a second cue down, behind the controls.
        foot -= LINE_HEIGHT_PERCENT * cue.text.split("\n").length;
      }
    };

    const listening = new AbortController();
    const { signal } = listening;
    // A <track>'s events do not bubble.
    element.addEventListener("cuechange", place, { signal, capture: true });
    element.textTracks.addEventListener("change", place, { signal });
    const controls = new MutationObserver(place);
    controls.observe(controller, { attributeFilter: ["userinactive", "mediapaused"] });
    const size = new ResizeObserver(place);
    size.observe(element);

    return () => {
      listening.abort();
      controls.disconnect();
      size.disconnect();
      lower();
    };
  }, [element]);
}
