import { run, type RunOptions } from "./run.ts";
import { TimelineTally, type Timeline } from "./timeline.ts";

const FIELDS = "packet=stream_index,pts_time,dts_time,duration_time,size,flags";

/** Reads through the whole file without decoding it. Returns each track's timeline, by index. */
export async function scanPackets(
  input: string[],
  file: { clockMayJump: boolean },
  reading: RunOptions,
): Promise<Map<number, Timeline>> {
  const tallies = new Map<number, TimelineTally>();

  function onLine(line: string): void {
    const [section, index, pts, dts, seconds, bytes, flags = ""] = line.split(",");
    if (section !== "packet") return;

    const tally = tallies.get(Number(index)) ?? new TimelineTally(file);
    tallies.set(Number(index), tally);
    tally.add({
      pts: Number(pts),
      dts: Number(dts),
      seconds: Number(seconds) || 0,
      bytes: Number(bytes),
      keyframe: flags.includes("K"),
      hidden: flags.includes("D"),
    });
  }

  await run("ffprobe", [...input, "-show_entries", FIELDS, "-of", "csv"], { ...reading, onLine });

  const timelines = new Map<number, Timeline>();
  for (const [index, tally] of tallies) {
    const timeline = tally.total();
    if (timeline) timelines.set(index, timeline);
  }
  return timelines;
}
