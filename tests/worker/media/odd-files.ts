// Files that hold more than one picture of one size and one sound.
import { readFile } from "node:fs/promises";
import { makeClip, makeFile, type ClipOptions } from "#tests/support/clips.ts";
import { altered, fileHolding } from "./inspect.ts";

export const tone = (hertz: number) => `sine=f=${hertz}:r=48000:d=3`;
export const SILENCE = "anullsrc=r=48000:cl=mono:d=3";

const split = (options: string) => options.split(" ").filter(Boolean);

/** A clip with a sound track from each of these filter graphs. The first is the default. */
export async function withSounds(
  graphs: string[],
  options = "",
  extension = "mp4",
  clip: ClipOptions = {},
) {
  const inputs = graphs.flatMap((graph) => ["-f", "lavfi", "-i", graph]);
  const maps = graphs.flatMap((_, place) => ["-map", String(place + 1)]);
  const args = ["-i", await makeClip(clip), ...inputs, "-map", "0:v", ...maps];
  const codecs = ["-c:v", "copy", "-c:a", "aac", "-disposition:a:0", "default"];
  return makeFile([...args, ...codecs, ...split(options)], extension);
}

/** A clip with the tracks and chapters of some small files. */
export async function withExtras(texts: (string | Buffer)[], options = "", extension = "mkv") {
  const paths = await Promise.all(texts.map((text) => fileHolding(text)));
  const maps = texts.flatMap((_, place) => ["-map", `${place + 1}:s?`]);
  const inputs = [await makeClip(), ...paths].flatMap((path) => ["-i", path]);
  return makeFile([...inputs, "-map", "0", ...maps, "-c", "copy", ...split(options)], extension);
}

export const srt = (words: string) => `1\n00:00:01,000 --> 00:00:02,000\n${words}\n`;

/** From pairs of a start in seconds and a title. */
export function chapters(...marks: [number, string][]) {
  const blocks = marks.map(([start, title], place) => {
    const end = marks[place + 1]?.[0] ?? 3;
    return `[CHAPTER]\nTIMEBASE=1/1000\nSTART=${start * 1000}\nEND=${end * 1000}\ntitle=${title}\n`;
  });
  return [";FFMETADATA1\n", ...blocks].join("");
}

/** One track of picture subtitles: a Blu-ray display set that shows nothing. */
export const PGS = Buffer.from(
  "5047 00015f90 00000000 16 000b 014000b4 10 0000 80 00 00 00 5047 00015f90 00000000 80 0000".replaceAll(
    " ",
    "",
  ),
  "hex",
);

/** A white square of half the shorter side on grey, in parts of [width, height, seconds]. */
export async function changingSize(parts: number[][], encoding: string, extension: string) {
  const isH264 = encoding.includes("264");
  const paths = [];
  for (const [width, height, seconds] of parts) {
    const side = Math.min(width, height) / 2;
    const square = `drawbox=${(width - side) / 2}:${(height - side) / 2}:${side}:${side}:white:fill`;
    const graph = `color=gray:size=${width}x${height}:rate=10:duration=${seconds},${square}`;
    paths.push(
      await makeFile(["-f", "lavfi", "-i", graph, ...split(encoding)], isH264 ? "ts" : "mkv"),
    );
  }
  const list = await fileHolding(paths.map((path) => `file '${path}'\n`).join(""));
  return makeFile(["-f", "concat", "-safe", "0", "-i", list, "-c", "copy"], extension);
}

/** Overwrites the middle of the keyframe at 1 s. The file opens, and copies, as if it were whole. */
export async function damaged(clip: ClipOptions = {}) {
  const path = await makeClip({ sound: false, pictureFilter: "noise=alls=20", ...clip });
  const whole = await readFile(path);
  const lengths = [];
  for (let at = whole.indexOf("mdat") + 4; at < whole.lastIndexOf("moov") - 4;) {
    const length = whole.readUInt32BE(at);
    if (whole[at + 4] === 0x65) lengths.push([at, length]);
    at += 4 + length;
  }
  const [at, length] = lengths[1];
  return altered(path, (bytes) => bytes.fill(0xff, at + Math.round(length / 2), at + length));
}

/** Turns the box that gives a clip's bitrate into Dolby Vision's, which ffmpeg cannot write. */
export async function dolbyVision(profile: number, compatibleWith: number) {
  return altered(await makeClip({ sound: false }), (bytes) => {
    const box = bytes.lastIndexOf("btrt");
    bytes.write("dvcC", box);
    bytes.set([1, 0, profile << 1, 0b101, compatibleWith << 4], box + 4);
    return bytes;
  });
}

/** Adds the note by which Google's first specification marks an MP4 as 360°. */
export async function spherical() {
  const note = [
    "<GSpherical:Spherical>true</GSpherical:Spherical>",
    "<GSpherical:Stitched>true</GSpherical:Stitched>",
    "<GSpherical:StitchingSoftware>Test</GSpherical:StitchingSoftware>",
    "<GSpherical:ProjectionType>equirectangular</GSpherical:ProjectionType>",
  ].join("");
  const id = Buffer.from("ffcc8263f8554a938814587a02521fdd", "hex");
  const box = Buffer.concat([Buffer.from("\0\0\0\0uuid"), id, Buffer.from(note)]);
  box.writeUInt32BE(box.length);

  return altered(await makeClip({ sound: false }), (bytes) => {
    const [moov, trak] = ["moov", "trak"].map((type) => bytes.lastIndexOf(type) - 4);
    const end = trak + bytes.readUInt32BE(trak);
    for (const at of [moov, trak]) bytes.writeUInt32BE(bytes.readUInt32BE(at) + box.length, at);
    return Buffer.concat([bytes.subarray(0, end), box, bytes.subarray(end)]);
  });
}
