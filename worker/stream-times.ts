// Sets the times that MediaMTX gives its segments and takes against those of a stream's changes of audience.
import type { Take } from "#app/platform/mediamtx.server.ts";

/** For frames that were on their way at the change, and for clocks that differ a little. */
export const MARGIN_MS = 1000;
/** MediaMTX refuses a stretch that holds no frame. */
const SHORTEST_PART_MS = 500;

/** When the oldest segment of a media playlist begins. MediaMTX dates only the newest two. */
export function startOfPlaylist(playlist: string): number {
  let [undatedMs, segmentMs] = [0, 0];
  for (const line of playlist.split("\n")) {
    const [, tag, value = ""] = /^#([\w-]+):?(.*)/.exec(line) ?? [];
    if (tag === "EXT-X-PROGRAM-DATE-TIME") return Date.parse(value) - undatedMs;
    if (tag === "EXTINF") segmentMs = parseFloat(value) * 1000;
    // A new playlist is padded with gaps, which hold nothing.
    if (!tag && line && line !== "gap.mp4") undatedMs += segmentMs;
  }
  throw new Error("The playlist has no dated segment");
}

/** A segment runs from one keyframe to the next, or further if that is under a second. */
export function longestSegment(playlist: string): number {
  // Gaps are left out: they repeat the length of the first segment.
  const segments = playlist.matchAll(/^#EXTINF:([\d.]+).*\n(?!gap\.mp4)/gm);
  return Math.max(0, ...Array.from(segments, ([, seconds]) => Number(seconds)));
}

/** In milliseconds. */
export interface Span {
  from: number;
  until: number;
}

export interface Part extends Take {
  /** It begins within its take, so MediaMTX will send it from the keyframe before. */
  isCut: boolean;
}

/** What is left of a take without the rehearsals, which are in order of time. */
export function withoutRehearsals(take: Take, rehearsals: Span[]): Part[] {
  const start = Date.parse(take.start);
  const end = start + take.duration * 1000;
  const within = rehearsals.filter(({ from, until }) => from < end && until > start);
  if (within.length === 0) return [{ ...take, isCut: false }];

  const starts = [start, ...within.map(({ until }) => until + MARGIN_MS)];
  return starts.flatMap((from, index) => {
    const until = Math.min((within[index]?.from ?? Infinity) - MARGIN_MS, end);
    if (until - from < SHORTEST_PART_MS) return [];
    const isCut = index > 0;
    const begins = isCut ? new Date(from).toISOString() : take.start;
    return { start: begins, duration: (until - from) / 1000, isCut };
  });
}
