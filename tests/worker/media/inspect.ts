import { execFile } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished } from "vitest";
import { CARD } from "#tests/support/clips.ts";
import { planVideo } from "#worker/media/plan.ts";
import { makePlayableFiles } from "#worker/media/playable.ts";
import { probe } from "#worker/media/probe.ts";
import { LIMITS } from "./sources.ts";

export const planOf = async (path) => planVideo(await probe(path), LIMITS);

export const playableOf = async (path) =>
  makePlayableFiles(path, await probe(path), (source) => planVideo(source, LIMITS), newWork());

/** Work in a folder that lasts as long as the test. */
export function newWork() {
  const folder = mkdtempSync(join(tmpdir(), "marquee-media-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  return { folder };
}

export async function fileHolding(content, name = "upload") {
  const path = join(newWork().folder, name);
  await writeFile(path, content);
  return path;
}

/** A copy of a file, with its bytes changed. */
export const altered = async (path, change) => fileHolding(change(await readFile(path)));

async function outputOf(tool, path, options) {
  const args = ["-v", "error", "-i", path, ...options.split(" ")];
  return (await promisify(execFile)(tool, args, { encoding: "buffer" })).stdout;
}

export async function describeFile(path) {
  const options = "-show_streams -show_format -show_chapters -of json";
  return JSON.parse(await outputOf("ffprobe", path, options));
}

export async function keyframeTimes(path) {
  const options = "-select_streams v -show_entries packet=pts_time,flags -of json";
  const { packets } = JSON.parse(await outputOf("ffprobe", path, options));
  return packets.filter(({ flags }) => flags.includes("K")).map(({ pts_time }) => Number(pts_time));
}

/** The sizes that its frames decode to. */
export async function frameSizes(path) {
  const options = "-select_streams v -show_entries frame=width,height -of json";
  const { frames } = JSON.parse(await outputOf("ffprobe", path, options));
  return [...new Set(frames.map(({ width, height }) => `${width}x${height}`))];
}

/** Those of some pitches that can be heard in it, in hertz. */
export async function pitchesIn(path, pitches = [440, 1000, 1500]) {
  const bytes = await outputOf("ffmpeg", path, "-ar 8000 -ac 1 -f s8 -");
  const samples = [...new Int8Array(bytes)];
  const sumWith = (wave, hertz) =>
    samples.reduce((sum, sample, at) => sum + sample * wave((2 * Math.PI * hertz * at) / 8000), 0);
  return pitches.filter(
    (hertz) => Math.hypot(sumWith(Math.sin, hertz), sumWith(Math.cos, hertz)) > 2 * samples.length,
  );
}

/** Of each frame, from 0 to 255. */
export async function brightnesses(path) {
  return [...(await outputOf("ffmpeg", path, "-vf scale=1:1 -pix_fmt gray -f rawvideo -"))];
}

/** The first frame, through some filters, as raw pixels. */
export const pixelsOf = (path, filters, format = "rgb24") =>
  outputOf("ffmpeg", path, `-frames:v 1 -vf ${filters} -pix_fmt ${format} -f rawvideo -`);

/** Passes if the first frame shows the card upright and in its own colours. */
export async function expectCard(path, { crop = "iw:ih" } = {}) {
  const rgb = await pixelsOf(path, `format=rgb24,crop=${crop},scale=8:8:flags=area`);
  const at = (x, y) => [...rgb.subarray(3 * (8 * y + x), 3 * (8 * y + x + 1))];
  const seen = [...at(1, 1), ...at(6, 1), ...at(1, 6)];
  const wanted = [...CARD.topLeft, ...CARD.topRight, ...CARD.bottomLeft];

  const worst = Math.max(...seen.map((level, index) => Math.abs(level - wanted[index])));
  expect(worst, `saw ${seen}`).toBeLessThanOrEqual(10);
}

/** When the flash and the tone come. Samples are counted, as a browser plays them back to back. */
export async function cueTimes(path) {
  const centre = "fps=100:start_time=0,crop=iw/10:ih/10,scale=1:1";
  const greys = await outputOf("ffmpeg", path, `-vf ${centre} -pix_fmt gray -f rawvideo -`);
  const samples = await outputOf("ffmpeg", path, "-ar 8000 -ac 1 -f u8 -");
  return {
    flash: greys.findIndex((grey) => grey > 128) / 100,
    tone: samples.findIndex((sample) => Math.abs(sample - 128) > 8) / 8000,
  };
}
