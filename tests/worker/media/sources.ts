import type { Picture, Sound } from "#worker/media/source.ts";

export const LIMITS = { maxSeconds: 6 * 3600, maxSide: 8192 };

const MINUTE = { start: 0, end: 60, hiddenPackets: 0, orderly: true, cleanCuts: true };

/** A minute of ordinary 1080p H.264 with stereo AAC, but for the given differences. */
export function source(picture: Partial<Picture> = {}, sound: Partial<Sound> | null = {}) {
  return {
    picture: {
      ...MINUTE,
      index: 0,
      codec: "h264",
      profile: "High",
      pixelFormat: "yuv420p",
      width: 1920,
      height: 1080,
      pixelAspect: 1,
      orientation: "upright",
      scan: "progressive",
      colour: { matrix: "bt709", fullRange: false, light: "standard" },
      changesMidway: false,
      claimedFrameRate: 30,
      packets: 1800,
      bitrate: 8_000_000,
      peakBitrate: 11_000_000,
      longestPacketGap: 1 / 30,
      longestKeyframeGap: 2,
      ...picture,
    },
    sound: sound && {
      ...MINUTE,
      index: 1,
      codec: "aac",
      profile: "LC",
      channels: 2,
      sampleRate: 48_000,
      loudness: "audible",
      packets: 2813,
      bitrate: 128_000,
      peakBitrate: 130_000,
      longestPacketGap: 0.021,
      longestKeyframeGap: 0.021,
      ...sound,
    },
    otherSounds: [],
  };
}
