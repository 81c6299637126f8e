import { expect, test } from "vitest";
import { CUE_SECONDS, makeClip, makeFile } from "#tests/support/clips.ts";
import { withSound } from "#worker/media/plan.ts";
import { probe } from "#worker/media/probe.ts";
import { dubRendition, makeFirstRendition, makeLadder } from "#worker/media/renditions.ts";
import { cueTimes, keyframeTimes, newWork, pitchesIn, planOf } from "./inspect.ts";
import { SILENCE, tone, withSounds } from "./odd-files.ts";

const HISS = "anoisesrc=a=0.001:d=3";
const CLICK = "aevalsrc='lt(t,0.01)':d=3";

test.for([
  ["sound over a silent default", [SILENCE, tone(440)], "", 2],
  ["sound over hiss and a click", [HISS, CLICK, tone(440)], "", 3],
  ["the faintest sound over none", [SILENCE, HISS], "", 2],
  [
    "a default that is silent at first",
    [`${tone(440)},volume=0:enable='lt(t,2.4)'`, tone(1000)],
    "",
    1,
  ],
  ["the default, where all are silent", [SILENCE, SILENCE], "", 1],
  [
    "the film over a default commentary",
    [tone(440), tone(1000)],
    "-disposition:a:0 default+comment",
    2,
  ],
  ["commentary over silence", [SILENCE, tone(1000)], "-metadata:s:a:1 title=Commentary", 2],
])("the track that is kept is %s", async ([, graphs, options, index]) => {
  const { sound, otherSounds } = await probe(await withSounds(graphs, options, "mkv"));

  expect([sound.index, otherSounds.length]).toEqual([index, graphs.length - 1]);
});

test("a long silence is sat through only while no sound has been found", async () => {
  const late = "sine=r=8000:d=1,adelay=301s";
  const { sound, otherSounds } = await probe(await withSounds([late, late], "-c:a flac", "mkv"));

  expect([sound.loudness, otherSounds[0].loudness]).toEqual(["audible", "quiet at first"]);
});

test("a track that starts long after the others is found", async () => {
  const input = await withSounds(
    [SILENCE.replace("d=3", "d=9"), `${tone(440)},asetpts=PTS+6/TB`],
    "",
    "mkv",
  );

  expect((await probe(input)).sound.index).toBe(2);
});

test("every rung can have a mix of any of the tracks", async () => {
  const clip = { width: 1920, height: 1080, seconds: 0.2 };
  const graphs = [440, 1000, 1500].map((hertz) => tone(hertz).replace("d=3", "d=0.2"));
  const input = await withSounds(graphs, "", "mp4", clip);

  const ladder = await makeLadder(input, withSound(await planOf(input), [1, 3]), newWork());

  expect(await Promise.all(ladder.map(({ path }) => pitchesIn(path)))).toEqual([
    [440, 1500],
    [440, 1500],
  ]);
});

test.for([
  ["a copied picture", {}, "mp4"],
  ["a copied picture on a transport stream's clock", {}, "ts"],
  ["an encoded picture", { encoding: "-c:v mpeg4" }, "mkv"],
])(
  "another track, or a mix, is in sync with %s, whose segments stay",
  async ([, options, extension]) => {
    const late = await makeClip({ soundFilter: "atrim=start=0.6", extension: "mkv" });
    const tracks = [
      "-i",
      await withSounds([SILENCE], "", "mp4", options),
      "-i",
      await makeClip(),
      "-i",
      late,
    ];
    const maps = ["-map", "0", "-map", "1:a", "-map", "2:a", "-c", "copy"];
    const input = await makeFile([...tracks, ...maps], extension);
    const plan = await planOf(input);
    const silent = await makeFirstRendition(input, withSound(plan, [1]), newWork());

    for (const indexes of [[2], [3], [1, 3]]) {
      const dubbed = await dubRendition(input, withSound(plan, indexes), silent, newWork());

      const { flash, tone } = await cueTimes(dubbed.path);
      expect(Math.abs(flash - CUE_SECONDS)).toBeLessThan(0.06);
      expect(Math.abs(flash - tone)).toBeLessThan(0.06);
      expect(await keyframeTimes(dubbed.path)).toEqual(await keyframeTimes(silent.path));
      expect(dubbed.durationSeconds).toBeCloseTo(silent.durationSeconds, 2);
    }
  },
);
