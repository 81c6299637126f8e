import type { Stream } from "./header.ts";
import type { Size } from "./sizes.ts";

export interface Colour {
  /** As the scale filter names it. */
  matrix: "bt601" | "bt709" | "bt2020";
  fullRange: boolean;
  /** "wide" has BT.2020's primaries at ordinary brightness. "hlg" and "pq" are HDR. */
  light: "standard" | "wide" | "hlg" | "pq";
}

export function colourOf(stream: Stream): Colour {
  const light = lightOf(stream);
  return {
    matrix: matrixOf(stream, light),
    fullRange: stream.color_range === "pc" || stream.pix_fmt.startsWith("yuvj"),
    light,
  };
}

function lightOf({ color_transfer, color_primaries }: Stream): Colour["light"] {
  if (color_transfer === "arib-std-b67") return "hlg";
  if (color_transfer === "smpte2084") return "pq";
  return color_primaries === "bt2020" ? "wide" : "standard";
}

function matrixOf(stream: Stream, light: Colour["light"]): Colour["matrix"] {
  const { color_space, codec_name, width, height } = stream;
  if (color_space === "bt709") return "bt709";
  if (color_space === "bt470bg" || color_space === "smpte170m") return "bt601";
  if (color_space.startsWith("bt2020") || light !== "standard") return "bt2020";

  // Untagged, ffmpeg would assume BT.601. Players take HD for BT.709, and Chromium's Media Source
  // does so for H.264 of any size: the lower rungs must look like the copy above them.
  const highDefinition = Math.min(width, height) > 576 || Math.max(width, height) > 1024;
  return highDefinition || codec_name === "h264" ? "bt709" : "bt601";
}

const TARGETS = {
  video: [
    "out_color_matrix=bt709:out_range=tv",
    "format=yuv420p",
    "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=bt709",
  ],
  png: [
    "out_range=pc:flags=bicubic+accurate_rnd+full_chroma_int",
    "format=rgb24",
    "setparams=color_primaries=bt709:color_trc=iec61966-2-1",
  ],
  jpeg: ["out_color_matrix=bt601:out_range=pc", "format=yuvj420p"],
};

/** The scale filter's options that say how a picture's levels are to be read. */
export function readingOptions({ matrix, fullRange }: Colour): string {
  return `in_color_matrix=${matrix}:in_range=${fullRange ? "pc" : "tv"}`;
}

/**
 * Filters that bring a picture to a size, in square pixels and in the target's standard colours.
 * Each side is a number of pixels, or an expression for the scale filter.
 */
export function conversionFilters(
  colour: Colour,
  { width, height }: Record<keyof Size, number | string>,
  target: keyof typeof TARGETS,
): string[] {
  const { light } = colour;
  const read = `scale=${width}:${height}:${readingOptions(colour)}`;
  const [write, ...finish] = TARGETS[target];
  const convert =
    light === "standard" ? [`${read}:${write}`] : [read, ...toneMapping(light), `scale=${write}`];
  return [...convert, ...finish, "setsar=1"];
}

// Expressions for ffmpeg, from a signal between 0 and 1 to linear light, where 1 is paper white.
// The constants are those of ITU-R BT.2100, and paper white is BT.2408's 203 cd/m².
const SIGNAL = "(val/maxval)";
const PQ_POWER = `pow(${SIGNAL},1/78.84375)`;
const PQ_LIGHT = `10000/203*pow(max(${PQ_POWER}-0.8359375,0)/(18.8515625-18.6875*${PQ_POWER}),1/0.1593017578)`;
const HLG_SCENE = `if(lte(${SIGNAL},0.5),pow(${SIGNAL},2)/3,(exp((${SIGNAL}-0.55991073)/0.17883277)+0.28466892)/12)`;
const HLG_LIGHT = `1000/203*pow(${HLG_SCENE},1.2)`;

/** Keeps light up to half of paper white as it is, and eases all that is brighter in under 1. */
const rollOff = (light: string) => `if(lte(st(0,${light}),0.5),ld(0),1-0.25/ld(0))`;

const DISPLAY_LIGHT = {
  wide: `pow(${SIGNAL},2.4)`,
  hlg: rollOff(HLG_LIGHT),
  pq: rollOff(PQ_LIGHT),
};
const BT2020_TO_BT709 = [
  "rr=1.6605:rg=-0.5876:rb=-0.0728",
  "gr=-0.1246:gg=1.1329:gb=-0.0083",
  "br=-0.0182:bg=-0.1006:bb=1.1187",
].join(":");

/** Built from look-up tables, because many builds of ffmpeg lack zscale, the usual way. */
function toneMapping(light: keyof typeof DISPLAY_LIGHT): string[] {
  return [
    "format=gbrp16le",
    eachChannel(DISPLAY_LIGHT[light]),
    `colorchannelmixer=${BT2020_TO_BT709}`,
    eachChannel(`pow(${SIGNAL},1/2.4)`),
  ];
}

function eachChannel(curve: string): string {
  return `lutrgb=${["r", "g", "b"].map((channel) => `${channel}='maxval*${curve}'`).join(":")}`;
}
