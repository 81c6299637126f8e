import { readingOptions, type Colour } from "./colour.ts";
import type { Header } from "./header.ts";
import { run, unlessGaveUp, type RunOptions } from "./run.ts";

/** Says that a picture can be transparent. */
export interface Alpha {
  /** Where ffmpeg's usual decoder would ignore that. */
  decoder?: string;
}

const FORMATS_WITH_ALPHA = /^(yuva|gbrap|ya\d|rgba|bgra|argb|abgr|ayuv|vuya|uyva|pal8)/;
// WebM keeps transparency beside each frame, where only libvpx looks.
const WEBM_DECODERS: Record<string, string> = { vp8: "libvpx", vp9: "libvpx-vp9" };

export async function findAlpha(
  input: string[],
  { streams, format }: Header,
  index: number,
  reading: RunOptions,
): Promise<Alpha | undefined> {
  const stream = streams.find((candidate) => candidate.index === index);
  const decoder = stream?.tags.alpha_mode === "1" && WEBM_DECODERS[stream.codec_name];
  if (decoder) return (await hasDecoder(decoder, reading)) ? { decoder } : undefined;

  if (!FORMATS_WITH_ALPHA.test(stream?.pix_fmt ?? "")) return undefined;
  const isUnused = format.format_name === "avi" && (await isAllClear(input, index, reading));
  return isUnused ? undefined : {};
}

async function hasDecoder(name: string, reading: RunOptions): Promise<boolean> {
  let isListed = false;
  const onLine = (line: string) => (isListed ||= line.includes(` ${name} `));
  await run("ffmpeg", ["-decoders"], { ...reading, onLine });
  return isListed;
}

/** Screen recorders write 32-bit AVI with the fourth byte left at 0, and mean it to be opaque. */
async function isAllClear(input: string[], index: number, reading: RunOptions): Promise<boolean> {
  const filters = "framestep=10,format=rgba,alphaextract,signalstats,metadata=print:file=-";
  let isClear = true;
  await run(
    "ffmpeg",
    [
      "-nostdin",
      "-t",
      "60",
      ...input,
      ...["-map", `0:${index}`, "-vf", filters, "-f", "null", "-"],
    ],
    {
      ...reading,
      onLine: (line) => (isClear &&= !/YMAX=[1-9]/.test(line)),
    },
  ).catch(unlessGaveUp);
  return isClear;
}

/** These go before the input. */
export function decoderArguments({ index, alpha }: { index: number; alpha?: Alpha }): string[] {
  return alpha?.decoder ? [`-c:${index}`, alpha.decoder] : [];
}

/** These come before any scaling, which would smear the hidden colour into the edges. */
export function onBlackFilters({ alpha, colour }: { alpha?: Alpha; colour: Colour }): string[] {
  if (!alpha) return [];
  // Not `premultiply`, which ffmpeg 8 undoes by itself before it drops the alpha.
  const overlay = [
    "split[under][over]",
    "[under]format=gbrp,lutrgb=0:0:0[black]",
    "[black][over]overlay=format=gbrp",
  ];
  return [
    `scale=${readingOptions(colour)}:out_range=pc`,
    "format=gbrap",
    overlay.join(";"),
    "format=gbrp",
  ];
}
