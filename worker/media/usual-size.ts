import { pixels, type Size } from "./sizes.ts";

// Sizes that last about equally long are a tie, which the larger wins: shrinking loses detail.
const NEARLY_AS_LONG = 0.95;

/** Of a video's parts, the longest among those in the size that most of the video has. */
export function usualStretch<Part extends { size: Size; seconds: number }>(
  parts: Part[],
): Part | undefined {
  const bySize = Map.groupBy(parts, ({ size }) => `${size.width}x${size.height}`);
  const sizes = [...bySize.values()].map((alike) => ({
    total: alike.reduce((sum, { seconds }) => sum + seconds, 0),
    longest: alike.reduce((best, part) => (part.seconds > best.seconds ? part : best)),
  }));
  const most = sizes.reduce((seconds, { total }) => Math.max(seconds, total), 0);
  return sizes
    .filter(({ total }) => total >= most * NEARLY_AS_LONG)
    .map(({ longest }) => longest)
    .sort((a, b) => pixels(b.size) - pixels(a.size))[0];
}
