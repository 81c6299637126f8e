// A stream is recorded in takes: a new one each time that its encoder connects. This makes them one file.
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { readHeader, type Stream } from "./header.ts";
import { localFile, uploadInput } from "./input.ts";
import { UnusableVideo } from "./refusal.ts";
import { run, unlessGaveUp } from "./run.ts";
import { usualStretch } from "./usual-size.ts";
import type { Work } from "./work.ts";

const NOTHING_RECORDED = "Nothing was recorded: the stream was too short.";

interface Take {
  path: string;
  seconds: number;
  picture: Stream;
  sound: Stream | undefined;
}

interface Limits {
  maxSeconds: number;
  maxBytes: number;
}

const timeLimitFor = (seconds: number): number => 600 + 20 * seconds;

/** Leaves out what a crash cut short before its first frame, and what was refused for its codecs. */
async function describe(path: string, { signal }: Work): Promise<Take[]> {
  const header = await readHeader(uploadInput(path), signal).catch(unlessGaveUp);
  const [picture, sound, ...more] = header?.streams ?? [];
  const isPlayable =
    picture?.codec_name === "h264" &&
    /^yuvj?420p$/.test(picture.pix_fmt) &&
    (sound?.codec_name ?? "aac") === "aac" &&
    more.length === 0;
  return header && isPlayable ? [{ path, seconds: header.format.duration, picture, sound }] : [];
}

/** The same for takes whose packets can follow each other as they are. */
const encodingOf = ({ picture, sound }: Take): string =>
  `${picture.extradata_hash} ${sound?.extradata_hash}`;

/** For takes that differ, as when the encoder's settings were changed. Silence fills in for no sound. */
async function encodeLike(model: Take, take: Take, { signal }: Work): Promise<Take> {
  const path = `${take.path}.mp4`;
  const size = `${model.picture.width}:${model.picture.height}`;
  const fit = `scale=${size}:force_original_aspect_ratio=decrease:force_divisible_by=2,pad=${size}:-1:-1`;
  const args = [
    ...uploadInput(take.path),
    ...["-f", "lavfi", "-i", "anullsrc", "-map", "0:v", "-map", take.sound ? "0:a" : "1:a"],
    ...["-vf", `${fit},setsar=1,fps=${Math.min(Math.round(model.picture.r_frame_rate), 60) || 30}`],
    ...["-c:v", "libx264", "-preset", "veryfast", "-crf", "20", "-pix_fmt", "yuv420p"],
    ...["-c:a", "aac", "-ar", "48000", "-ac", "2", "-t", String(take.seconds), localFile(path)],
  ];
  await run("ffmpeg", args, { timeLimitSeconds: timeLimitFor(take.seconds), signal });
  return { ...take, path };
}

/**
 * MediaMTX begins a stretch with the frames since the keyframe before it. This leaves out all up to
 * the next keyframe. It gives the new file's path, or none if no keyframe follows.
 */
export async function fromNextKeyframe(path: string, work: Work): Promise<string[]> {
  const [take] = await describe(path, work);
  if (!take) return [];
  const options = { timeLimitSeconds: timeLimitFor(take.seconds), signal: work.signal };

  const keyframes: number[] = [];
  const packets = ["-select_streams", "v", "-show_entries", "packet=dts_time,flags", "-of", "csv"];
  await run("ffprobe", [...uploadInput(path), ...packets], {
    ...options,
    onLine(line) {
      const [, time, flags] = line.split(",");
      if (flags?.startsWith("K")) keyframes.push(Number(time));
    },
  });
  const [, next] = keyframes;
  if (next === undefined) return [];

  // ffprobe rounds its times, and a copy drops every packet that is decoded before this one.
  const from = ["-copyts", "-ss", (next - 0.001).toFixed(6), "-c", "copy"];
  const cut = `${path}-cut.mp4`;
  await run("ffmpeg", [...uploadInput(path), ...from, localFile(cut)], options);
  await rm(path);
  return [cut];
}

/** Gives the path of an MP4. What passes the limits is left off its end. */
export async function joinTakes(paths: string[], limits: Limits, work: Work): Promise<string> {
  let takes: Take[] = [];
  for (const path of paths) takes.push(...(await describe(path, work)));
  const usual = usualStretch(takes.map((take) => ({ ...take, size: take.picture })));
  if (!usual) throw new UnusableVideo(NOTHING_RECORDED);

  if (new Set(takes.map(encodingOf)).size > 1) {
    const alike: Take[] = [];
    for (const take of takes) alike.push(await encodeLike(usual, take, work));
    takes = alike;
  }

  const [list, joined] = [join(work.folder, "takes.txt"), join(work.folder, "recording.mp4")];
  const quoted = (path: string) => `'${localFile(path).replaceAll("'", "'\\''")}'`;
  await writeFile(list, takes.map(({ path }) => `file ${quoted(path)}\n`).join(""));
  const args = [
    ...["-f", "concat", "-safe", "0", "-auto_convert", "0", "-i", localFile(list), "-c", "copy"],
    // Short of each limit by what ffmpeg writes after it has reached it.
    ...["-t", String(limits.maxSeconds - 1), "-fs", String(Math.floor(limits.maxBytes * 0.99))],
    localFile(joined),
  ];
  const seconds = takes.reduce((sum, take) => sum + take.seconds, 0);
  await run("ffmpeg", args, { timeLimitSeconds: timeLimitFor(seconds), signal: work.signal });
  return joined;
}
