import { averageFrameRate, FASTEST_FRAME_RATE } from "./frame-rate.ts";
import { longSide, pixels } from "./sizes.ts";
import type { Picture, Sound } from "./source.ts";

const BROWSER_PROFILES = ["Constrained Baseline", "Baseline", "Main", "High"];
// x264's default of 250 frames, at 24 a second, just fits.
const LONGEST_KEYFRAME_GAP_SECONDS = 10.5;
const SAMPLES_PER_AAC_PACKET = 1024;
// AAC encoders lead in with up to this many packets, which an edit list hides. More is a trim.
const AAC_LEAD_IN_PACKETS = 3;

/** Why this picture cannot be served as it is. With no reason, it is copied. */
export function reasonsToEncode(picture: Picture, seconds: number): string[] {
  const bitrateLimit = streamableBitrate(picture);
  const faults = {
    codec: picture.codec !== "h264" || !BROWSER_PROFILES.includes(picture.profile),
    "pixel format": picture.pixelFormat !== "yuv420p",
    colour: picture.colour.light !== "standard" || picture.colour.fullRange,
    interlacing: picture.scan !== "progressive",
    // A player that switches level cannot be trusted with a turn that only one level carries.
    orientation: picture.orientation !== "upright",
    "pixel shape": Math.abs(picture.pixelAspect - 1) > 0.005,
    size: longSide(picture) > 4096 || pixels(picture) > 4096 * 2160,
    "changes midway": picture.changesMidway,
    "frame rate": !hasSaneFrameRate(picture),
    bitrate: picture.bitrate > bitrateLimit || picture.peakBitrate > 2 * bitrateLimit,
    keyframes: !picture.cleanCuts || picture.longestKeyframeGap > LONGEST_KEYFRAME_GAP_SECONDS,
    "edit list": picture.hiddenPackets > 0,
    timing: !picture.orderly || Math.abs(picture.start) > 0.1 || picture.end < seconds - 1,
  };
  return Object.entries(faults).flatMap(([reason, found]) => (found ? [reason] : []));
}

function hasSaneFrameRate(picture: Picture): boolean {
  const { claimedFrameRate, longestPacketGap } = picture;
  const average = averageFrameRate(picture);
  // A dropped frame here and there is harmless. In a picture that comes in fits and starts, as a
  // screen recording's does, browsers seek to the wrong frame.
  const fitful = longestPacketGap > (average < claimedFrameRate * 0.8 ? 0.15 : 1);
  // Some headers count fields, two to a frame.
  return average <= FASTEST_FRAME_RATE && claimedFrameRate <= 2 * FASTEST_FRAME_RATE && !fitful;
}

/** About twice what an encode of ours may take: 12.4 Mbit/s for 1080p at 30 frames a second. */
function streamableBitrate(picture: Picture): number {
  const bitrate = 0.2 * pixels(picture) * Math.max(30, averageFrameRate(picture));
  return Math.min(Math.max(bitrate, 3_000_000), 20_000_000);
}

/** Browsers play samples back to back, so copied sound must span the video without a gap. */
export function canCopySound(sound: Sound, seconds: number): boolean {
  const playable =
    sound.codec === "aac" &&
    sound.profile === "LC" &&
    sound.channels <= 2 &&
    [44_100, 48_000].includes(sound.sampleRate) &&
    sound.bitrate <= 400_000;

  const sampledSeconds = (sound.packets * SAMPLES_PER_AAC_PACKET) / sound.sampleRate;
  const unbroken = sound.orderly && Math.abs(sound.end - sound.start - sampledSeconds) < 0.05;

  const startsOnTime = !startsLate(sound) && sound.hiddenPackets <= AAC_LEAD_IN_PACKETS;

  return playable && unbroken && startsOnTime && sound.end > seconds - 0.1;
}

export function startsLate(sound: Sound): boolean {
  return sound.start > 0.03;
}
