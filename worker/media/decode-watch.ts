import { isSameSize, type Size } from "./sizes.ts";

/** Logs each frame's time and size. */
export const WATCH_FILTER = "showinfo=checksum=0";

/** A part of a video that keeps one size, which is upright and in square pixels. */
export interface Stretch {
  size: Size;
  from: number;
  seconds: number;
}

const LONGEST_LAST_FRAME_SECONDS = 0.25;
const FRAME = /^\[Parsed_showinfo.* pts_time:([-\d.e+]+) .* sar:(\d+)\/(\d+) s:(\d+)x(\d+) /;
const CLOSED_CAPTIONS = /^\[Parsed_showinfo.*side data - .*closed captions/i;
// ffmpeg hides damage and succeeds, so only its log tells. A line that begins with [info] is not a
// decoder's, and may quote the file's tags. One that begins with [aist is about sound.
const DAMAGE =
  /^\[(?!info|aist).*(corrupt decoded frame|concealing \d+ DC|error while decoding MB|Error submitting packet to decoder|Decoding error)/i;

/** Reads ffmpeg's log for what only decoding shows: changes of size, damage, and closed captions. */
export class DecodeWatch {
  readonly stretches: Stretch[] = [];
  /** About when the first damaged frame comes, in seconds. Null if there is none. */
  damagedAt: number | null = null;
  /** Television's, which travel inside the picture. */
  hasClosedCaptions = false;
  #time = 0;
  readonly #startsCleanly: boolean;

  /** A recording that begins between keyframes has frames that cannot decode, and is not damaged. */
  constructor({ startsCleanly }: { startsCleanly: boolean }) {
    this.#startsCleanly = startsCleanly;
  }

  readonly hear = (line: string): void => {
    const last = this.stretches.at(-1);
    const frame = FRAME.exec(line);
    if (frame) {
      const [time = 0, wide = 0, tall = 0, width = 0, height = 0] = frame.slice(1).map(Number);
      const size = { width: Math.max(1, Math.round(width * (wide / tall || 1))), height };
      const isAlike = last && isSameSize(last.size, size);
      // Until another follows, a frame is taken to last as long as the one before it.
      const lasts = isAlike ? Math.min(time - this.#time, LONGEST_LAST_FRAME_SECONDS) : 0;
      if (last) last.seconds = Math.max(0, time + lasts - last.from);
      if (!isAlike) this.stretches.push({ size, from: time, seconds: 0 });
      this.#time = time;
    } else if (CLOSED_CAPTIONS.test(line)) {
      this.hasClosedCaptions = true;
    } else if (DAMAGE.test(line) && (last || this.#startsCleanly)) {
      this.damagedAt ??= Math.max(0, this.#time);
    }
  };
}
