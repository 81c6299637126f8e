import { expect, test } from "vitest";
import { makeClip, makeFile } from "#tests/support/clips.ts";
import { joinTakes } from "#worker/media/join.ts";
import { makeLadder } from "#worker/media/renditions.ts";
import { makeStoryboard } from "#worker/media/stills.ts";
import { expectCard, frameSizes, newWork, pixelsOf, playableOf } from "./inspect.ts";
import { changingSize } from "./odd-files.ts";

const H264 = "-c:v libx264 -preset ultrafast -pix_fmt yuv420p";
const VP8 = "-c:v libvpx -deadline realtime";
const VP9 = "-c:v libvpx-vp9 -deadline realtime";

/** The width and the height of the white in the middle of the first frame that passes a filter. */
async function squareIn(path, filter) {
  const whiteAlong = async (line) =>
    (await pixelsOf(path, `${filter},format=gray,crop=${line}`, "gray")).filter(
      (grey) => grey > 200,
    ).length;
  return [await whiteAlong("iw:1"), await whiteAlong("1:ih")];
}

const near = (pixels) => expect.toSatisfy((seen) => Math.abs(seen - pixels) <= 2);

test.for([
  ["VP8 in WebM", VP8, "webm"],
  ["VP9 in WebM", VP9, "webm"],
  ["H.264 in MP4", H264, "mp4"],
  ["H.264 in a transport stream", H264, "ts"],
])(
  "%s that turns midway has the size that most of it has, and shapes kept",
  async ([, encoding, extension]) => {
    const parts = [
      [180, 320, 2],
      [320, 180, 1.5],
      [160, 160, 0.5],
      [320, 180, 1],
    ];

    const { rendition, thumbnail, losses } = await playableOf(
      await changingSize(parts, encoding, extension),
    );

    expect(await frameSizes(rendition.path)).toEqual(["320x180"]);
    expect(rendition.durationSeconds).toBeCloseTo(5, 0);
    expect(await squareIn(rendition.path, "trim=start=1")).toEqual([near(51), near(51)]);
    expect(await squareIn(rendition.path, "trim=start=3.7")).toEqual([near(90), near(90)]);
    expect(await squareIn(rendition.path, "trim=start=4.5")).toEqual([near(90), near(90)]);
    expect(await squareIn(thumbnail, "null")).toEqual([near(90), near(90)]);
    expect(losses).toEqual([expect.stringContaining("fitted to 320 × 180")]);
  },
);

test("a recording that starts small gets the rungs, and the storyboard, of its usual size", async () => {
  const input = await changingSize(
    [
      [120, 90, 0.5],
      [854, 480, 1],
    ],
    H264,
    "mkv",
  );

  const { plan, rendition } = await playableOf(input);
  const [top] = await makeLadder(input, plan, newWork());
  const storyboard = await makeStoryboard(rendition.path, newWork());

  expect([await frameSizes(rendition.path), await frameSizes(top.path)]).toEqual([
    ["640x360"],
    ["854x480"],
  ]);
  expect(await squareIn(top.path, "null")).toEqual([near(240), near(240)]);
  expect(await squareIn(storyboard.path, "null")).toEqual([near(54), near(54)]);
});

test.for([
  [
    "the first, if most of it has that",
    [
      [160, 90, 2],
      [320, 180, 1],
    ],
    "160x90",
  ],
  [
    "the larger of two that last alike",
    [
      [160, 90, 1],
      [320, 180, 1],
    ],
    "320x180",
  ],
])("H.264 with two sizes is not copied, and takes %s", async ([, parts, size]) => {
  const { plan, rendition } = await playableOf(await changingSize(parts, H264, "mp4"));

  expect(plan.reasonsToEncode).toEqual(["changes midway"]);
  expect(await frameSizes(rendition.path)).toEqual([size]);
});

test("a stream's takes are joined at the size that most of them have", async () => {
  const wide = await makeClip({ seconds: 0.6 });
  const upright = await makeClip({ seconds: 1, width: 180, height: 320 });

  const joined = await joinTakes(
    [upright, wide, wide],
    { maxSeconds: 60, maxBytes: 1e8 },
    newWork(),
  );

  expect(await frameSizes(joined)).toEqual(["320x180"]);
});

// Thirds of clear green, half-clear white and opaque red.
const THIRDS =
  "geq=r='255*gte(X,32)':g='255*lt(X,64)':b='255*between(X,32,63)':a='128*gte(X,32)+127*gte(X,64)'";

test.for([
  ["QuickTime Animation", "-c:v qtrle", "mov"],
  ["ProRes 4444", "-c:v prores_ks -pix_fmt yuva444p10le", "mov"],
  ["PNG", "-c:v png", "mov"],
  ["FFV1", "-c:v ffv1 -pix_fmt yuva420p", "mkv"],
  ["uncompressed AVI", "-c:v rawvideo -pix_fmt bgra", "avi"],
  ["VP8", "-c:v libvpx -pix_fmt yuva420p -auto-alt-ref 0", "webm"],
  ["VP9", "-c:v libvpx-vp9 -pix_fmt yuva420p", "webm"],
])("transparent %s is drawn on black, as is its thumbnail", async ([, encoding, extension]) => {
  const graph = `color=size=96x54:rate=10:duration=0.3,format=gbrap,${THIRDS}`;
  const input = await makeFile(["-f", "lavfi", "-i", graph, ...encoding.split(" ")], extension);

  const { rendition, thumbnail } = await playableOf(input);

  const wanted = [0, 0, 0, 128, 128, 128, 255, 0, 0];
  for (const path of [rendition.path, thumbnail]) {
    const seen = [...(await pixelsOf(path, "format=rgb24,scale=3:1:flags=neighbor"))];
    const worst = Math.max(...seen.map((level, place) => Math.abs(level - wanted[place])));
    expect(worst, `saw ${seen}`).toBeLessThanOrEqual(6);
  }
});

test("a screen recorder's AVI, whose fourth byte is unused, is not taken to be all clear", async () => {
  const pictureFilter = "scale=in_color_matrix=bt709,format=bgra,lutrgb=a=0";
  const encoding = "-c:v rawvideo -pix_fmt bgra";
  const input = await makeClip({ seconds: 0.1, pictureFilter, encoding, extension: "avi" });

  await expectCard((await playableOf(input)).rendition.path);
});
