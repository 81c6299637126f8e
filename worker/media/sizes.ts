export interface Size {
  width: number;
  height: number;
}

const SHORT_SIDES = [360, 720, 1080] as const;
// A ribbon of a picture is held back by its long side, which decoders limit too.
const WIDEST_SHAPE = 32 / 9;
// A rung this near the one above it would cost an encode and save a viewer little.
const NEAREST_RUNG = 0.85;

/** The largest size that is worth encoding. */
export function topSize(displayed: Size): Size {
  return rungSize(displayed, SHORT_SIDES[2]);
}

/** The rungs to offer beneath the top rendition, smallest first. */
export function sizesBelow(top: Size, displayed: Size): Size[] {
  return SHORT_SIDES.map((side) => rungSize(displayed, side)).filter(
    (size) => longSide(size) <= longSide(top) * NEAREST_RUNG,
  );
}

export function fitLongSide(size: Size, limit: number): Size {
  return shrink(size, limit / longSide(size));
}

export const longSide = ({ width, height }: Size): number => Math.max(width, height);
export const shortSide = ({ width, height }: Size): number => Math.min(width, height);
export const pixels = ({ width, height }: Size): number => width * height;
export const isSameSize = (a: Size, b: Size): boolean =>
  a.width === b.width && a.height === b.height;

function rungSize(size: Size, side: number): Size {
  return shrink(size, Math.min(side / shortSide(size), (side * WIDEST_SHAPE) / longSide(size)));
}

/** Never enlarges, and gives even sides, which 4:2:0 needs. */
function shrink({ width, height }: Size, factor: number): Size {
  const even = (side: number) => {
    const pairs = Math.min(Math.round((side * factor) / 2), Math.floor(side / 2));
    return 2 * Math.max(1, pairs);
  };
  return { width: even(width), height: even(height) };
}
