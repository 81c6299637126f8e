import { onBlackFilters } from "./alpha.ts";
import { conversionFilters } from "./colour.ts";
import type { PicturePlan } from "./plan.ts";
import type { Size } from "./sizes.ts";

// Closer than this, a stretch cannot be seen and a sliver of black could.
const SHAPE_TOLERANCE = 0.02;

export function deinterlacingFilters({ scan }: PicturePlan): string[] {
  if (scan === "progressive") return [];
  // Where the header is silent, as DV's is, each frame says for itself.
  return [`yadif=deint=${scan === "interlaced" ? "all" : "interlaced"}`];
}

/**
 * Filters that draw the source's frames on black, at one size. A frame of another shape keeps it,
 * between bars: ffmpeg works the expressions out anew whenever the source changes size.
 */
export function framingFilters(
  picture: PicturePlan,
  { width, height }: Size,
  target: "video" | "png",
): string[] {
  const shape = picture.size.width / picture.size.height;
  const side = (full: number, share: string) =>
    `'if(lt(${share},${1 - SHAPE_TOLERANCE}),max(2,2*round(${full}*${share}/2)),${full})'`;
  const fitted = { width: side(width, `dar/${shape}`), height: side(height, `${shape}/dar`) };
  return [
    ...onBlackFilters(picture),
    ...conversionFilters(picture.colour, fitted, target),
    `pad=${width}:${height}:-1:-1`,
  ];
}
