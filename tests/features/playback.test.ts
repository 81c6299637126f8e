import * as fc from "fast-check";
import { expect, test } from "vitest";
import { chaptersIn } from "#app/features/playback/chapters.ts";
import { masterPlaylist, mediaPlaylist } from "#app/features/playback/playlists.ts";
import { storyboardTrack } from "#app/features/playback/storyboard.ts";

const INDEX = {
  codecs: "avc1.64001f,mp4a.40.2",
  frameRate: 30000 / 1001,
  peakBandwidth: 1000.2,
  averageBandwidth: 800,
  initBytes: 700,
  firstSegmentOffset: 900,
  segments: [
    [100, 4.6],
    [50, 1],
  ],
};

test.for([
  "0:00 Intro\n1:30 Verse",
  "About it.\n\n- 00:00 - Intro\n- 01:30 - Verse\nThanks",
  "[0:00] Intro\n(0:01:30): Verse",
  "0:00 Intro\n1:30 Verse\n1:00 Backwards\n9:00 Past the end",
])("%j has two chapters", (description) => {
  expect(chaptersIn(description, 200)).toEqual([
    { start: 0, end: 90, text: "Intro" },
    { start: 90, end: 200, text: "Verse" },
  ]);
});

test.for(["0:00 Only one", "0:10 Late\n1:30 Verse", "See 0:00 and\nthen 1:30 too"])(
  "%j has no chapters",
  (description) => {
    expect(chaptersIn(description, 200)).toEqual([]);
  },
);

test("a time alone on its line does not take the next line for its title", () => {
  const titles = chaptersIn("0:00 A\n1:00\n1:30 B", 200).map(({ text }) => text);
  expect(titles).toEqual(["A", "B"]);
});

test("any chapters cover the video without a gap", () => {
  const line = fc.tuple(fc.nat(5), fc.nat(59)).map(([m, s]) => `${m}:${`${s}`.padStart(2, "0")} A`);
  const covers = fc.property(fc.array(line), (lines) => {
    const chapters = chaptersIn(["0:00 A", "0:01 A", ...lines].join("\n"), 200);
    expect([0, ...chapters.map(({ end }) => end)]).toEqual([
      ...chapters.map(({ start }) => start),
      200,
    ]);
    expect(chapters.every(({ start, end }) => start < end)).toBe(true);
  });

  return fc.assert(covers, { seed: 1 });
});

test("a master playlist describes each rendition", () => {
  expect(masterPlaylist([{ width: 640, height: 360, details: INDEX }])).toContain(
    '#EXT-X-STREAM-INF:BANDWIDTH=1001,AVERAGE-BANDWIDTH=800,RESOLUTION=640x360,FRAME-RATE=29.970,CODECS="avc1.64001f,mp4a.40.2"\n640x360.m3u8\n',
  );
});

test("a media playlist's byte ranges follow one another", () => {
  const playlist = mediaPlaylist(INDEX, "https://files.example/a.mp4");

  expect(playlist.match(/\d+@\d+/g)).toEqual(["700@0", "100@900", "50@1000"]);
  expect(playlist).toMatch(/TARGETDURATION:5\n.*#EXT-X-ENDLIST\n$/s);
});

test("a storyboard's tiles run in rows", () => {
  const layout = { columns: 2, count: 3, tileWidth: 16, tileHeight: 9, intervalSeconds: 5 };

  expect(storyboardTrack(layout, "sprite").match(/sprite.*/g)).toEqual([
    "sprite#xywh=0,0,16,9",
    "sprite#xywh=16,0,16,9",
    "sprite#xywh=0,9,16,9",
  ]);
});
