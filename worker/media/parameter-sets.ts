import { isPicture, type Header } from "./header.ts";
import { run, unlessGaveUp, type RunOptions } from "./run.ts";

// Puts the sequence parameter set in force before each keyframe, and drops all else.
const ONLY_PARAMETER_SETS = "h264_mp4toannexb,filter_units=pass_types=7";

/**
 * The H.264 tracks whose sequence parameter set, which holds the size, changes midway. A rendition
 * states one for its whole length, so these cannot be copied. Nothing is decoded.
 */
export async function findChangingPictures(
  input: string[],
  { streams }: Header,
  reading: RunOptions,
): Promise<Set<number>> {
  const tracks = streams.filter((stream) => isPicture(stream) && stream.codec_name === "h264");
  if (tracks.length === 0) return new Set();

  const checksums = tracks.map(() => new Set<string>());
  const args = [
    ...["-nostdin", ...input, ...tracks.flatMap(({ index }) => ["-map", `0:${index}`])],
    ...["-c", "copy", "-bsf:v", ONLY_PARAMETER_SETS, "-f", "framehash", "-hash", "CRC32", "-"],
  ];
  // Damage can end the reading early. It is for a decode to report.
  await run("ffmpeg", args, {
    ...reading,
    onLine(line) {
      const [track, , , , bytes, checksum] = line.split(",");
      if (checksum && Number(bytes) > 0) checksums[Number(track)]?.add(checksum);
    },
  }).catch(unlessGaveUp);

  const changing = tracks.filter((_, track) => (checksums[track]?.size ?? 0) > 1);
  return new Set(changing.map(({ index }) => index));
}
