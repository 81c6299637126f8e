import * as fc from "fast-check";
import { expect, test } from "vitest";
import { planVideo } from "#worker/media/plan.ts";
import { UnusableVideo } from "#worker/media/refusal.ts";
import { displayedSize } from "#worker/media/source.ts";
import { LIMITS, source } from "./sources.ts";

const planFor = (picture = {}, sound = {}) => planVideo(source(picture, sound), LIMITS);
const rungs = ({ first, ladder }) =>
  [first, ...ladder].map(({ method, width, height }) => `${method} ${width}x${height}`);

test("an ordinary 1080p file is copied, sound and all, with two rungs beneath it", () => {
  const plan = planFor();

  expect(rungs(plan)).toEqual(["copy 1920x1080", "encode 640x360", "encode 1280x720"]);
  expect(plan.sound.method).toBe("copy");
});

test.for([
  ["HEVC", "codec", { codec: "hevc", profile: "Main" }],
  ["full-range colour", "colour", { colour: { fullRange: true, light: "standard" } }],
  ["HDR", "colour", { colour: { fullRange: false, light: "hlg" } }],
  ["4:2:2", "pixel format", { pixelFormat: "yuv422p" }],
  ["interlacing", "interlacing", { scan: "interlaced" }],
  ["a mirror tag", "orientation", { orientation: "flipped" }],
  ["wide pixels", "pixel shape", { pixelAspect: 4 / 3 }],
  ["settings that change", "changes midway", { changesMidway: true }],
  ["8K", "size", { width: 7680, height: 4320 }],
  ["120 frames a second", "frame rate", { claimedFrameRate: 120, packets: 7200 }],
  ["frames in fits and starts", "frame rate", { packets: 600, longestPacketGap: 0.5 }],
  ["a camera's bitrate", "bitrate", { bitrate: 24_000_000, peakBitrate: 24_000_000 }],
  ["one very heavy scene", "bitrate", { peakBitrate: 40_000_000 }],
  ["keyframes 30 s apart", "keyframes", { longestKeyframeGap: 30 }],
  ["open groups of pictures", "keyframes", { cleanCuts: false }],
  ["trimmed frames", "edit list", { hiddenPackets: 15 }],
  ["a late start", "timing", { start: 2 }],
  ["a clock that jumps", "timing", { orderly: false }],
])("a picture with %s is encoded for its %s, smallest rung first", ([, reason, picture]) => {
  const plan = planFor(picture);

  expect(plan.reasonsToEncode).toEqual([reason]);
  expect(plan.first).toMatchObject({ method: "encode", height: 360 });
});

test.for([
  ["a turned phone video", { orientation: "sideways" }, ["360x640", "720x1280", "1080x1920"]],
  ["4K", { width: 3840, height: 2160 }, ["640x360", "1280x720", "1920x1080"]],
  ["a wide DVD", { width: 720, height: 576, pixelAspect: 64 / 45 }, ["640x360", "1024x576"]],
  ["an odd size just over a rung", { width: 583, height: 383 }, ["582x382"]],
  ["a single pixel", { width: 1, height: 1 }, ["2x2"]],
  ["a ribbon", { width: 16, height: 8000 }, ["2x1280", "6x2560", "8x3840"]],
])("%s gets rungs that keep its shape", ([, picture, sizes]) => {
  const plan = planFor({ codec: "vp9", ...picture });

  expect(rungs(plan)).toEqual(sizes.map((size) => `encode ${size}`));
});

test.for([
  { claimed: 30000 / 1001, average: 29.97, encoded: 30000 / 1001 },
  { claimed: 240, average: 240, encoded: 60 },
  { claimed: 144, average: 144, encoded: 48 },
  { claimed: 57_600, average: 7, encoded: 24 },
  { claimed: 1000, average: 29, encoded: 30 },
  { claimed: 0.2, average: 0.2, encoded: 5 },
])("$average frames a second, claimed as $claimed, are encoded at $encoded", (rates) => {
  const picture = { codec: "vp9", claimedFrameRate: rates.claimed, packets: rates.average * 60 };

  expect(planFor(picture).picture.frameRate).toBe(rates.encoded);
});

test.for([
  ["is Opus", { codec: "opus" }],
  ["has six channels", { channels: 6 }],
  ["starts late", { start: 0.6, packets: 2785 }],
  ["is trimmed", { hiddenPackets: 24 }],
  ["has a gap", { packets: 2700 }],
  ["ends early", { end: 30, packets: 1406 }],
])("sound that %s is encoded beside a copied picture", ([, sound]) => {
  expect(planFor({}, sound)).toMatchObject({
    first: { method: "copy" },
    sound: { method: "encode", channels: 2 },
  });
});

test("a video past a limit is refused with that limit", () => {
  expect(() => planFor({ end: 6 * 3600 + 5 })).toThrow(
    new UnusableVideo("This video is longer than the limit of 6 hours."),
  );
  expect(() => planFor({ width: 16, height: 9000 })).toThrow(
    new UnusableVideo("This video is 16 × 9000, over the limit of 8192 pixels a side."),
  );
});

test("any picture gets distinct, even, unenlarged rungs at a sane rate, in a plan of plain JSON", () => {
  const pictures = fc.record({
    codec: fc.constantFrom("h264", "hevc"),
    width: fc.integer({ min: 2, max: 8192 }),
    height: fc.integer({ min: 2, max: 8192 }),
    pixelAspect: fc.constantFrom(1, 8 / 9, 64 / 45),
    orientation: fc.constantFrom("upright", "sideways"),
    claimedFrameRate: fc.constantFrom(0, 1, 25, 30, 240, 90_000),
    packets: fc.integer({ min: 1, max: 20_000 }),
  });

  const property = fc.property(pictures, (picture) => {
    const plan = planFor(picture);
    const all = [plan.first, ...plan.ladder];
    const displayed = displayedSize(source(picture).picture);

    expect(new Set(all.map(({ width, height }) => `${width}x${height}`)).size).toBe(all.length);
    expect(plan.picture.frameRate).toBeGreaterThan(0);
    expect(plan.picture.frameRate).toBeLessThanOrEqual(61);
    expect(JSON.parse(JSON.stringify(plan))).toEqual(plan);
    for (const { width, height } of all.filter(({ method }) => method === "encode")) {
      expect([width % 2, height % 2]).toEqual([0, 0]);
      expect(width).toBeLessThanOrEqual(displayed.width);
      expect(height).toBeLessThanOrEqual(displayed.height);
    }
  });
  return fc.assert(property, { seed: 1, numRuns: 500 });
});
