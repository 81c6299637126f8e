// A stream reaches its viewers as it was sent, so it must be what every browser plays.

const PICTURES = ["H264", "H265", "AV1", "VP8", "VP9"];
const NAMES: Record<string, string> = {
  H264: "H.264",
  H265: "HEVC",
  "MPEG-4 Audio": "AAC",
  "MPEG-1/2 Audio": "MP3",
};

interface Tracks {
  /** As MediaMTX names them. */
  codecs: string[];
  picture: { width?: number; height?: number; profile?: string };
}

const named = (codecs: string[]): string => codecs.map((codec) => NAMES[codec] ?? codec).join(", ");

/** A sentence for the creator, or null if it will play. */
export function problemWith({ codecs, picture }: Tracks, maxSide: number): string | null {
  const pictures = named(codecs.filter((codec) => PICTURES.includes(codec)));
  const sounds = named(codecs.filter((codec) => !PICTURES.includes(codec)));
  const { width = 0, height = 0, profile = "" } = picture;

  if (!pictures) return "It has no picture. Send video as well as sound.";
  if (pictures !== "H.264") return `Its picture is ${pictures}. Send one H.264 picture.`;
  if (/10|4:2:2|4:4:4/.test(profile)) {
    return `Its picture is H.264 ${profile}, which not every browser plays. Send 8-bit 4:2:0 (NV12).`;
  }
  if (Math.max(width, height) > maxSide)
    return `Its picture is more than ${maxSide} pixels a side.`;
  if (sounds && sounds !== "AAC") return `Its sound is ${sounds}. Send one AAC track.`;
  return null;
}
