import { expect, test } from "vitest";
import { chaptersIn } from "#app/features/playback/chapters.ts";

test.for([
  "Intro 0:00\nVerse 1:30",
  "Recorded at 2:45\n\n- Intro - 00:00\r\n- Verse: 01:30\r\n",
  "Intro (0:00)\nVerse [1:30].",
  "Intro 0:00 - 1:30\nVerse 1:30–3:20",
  "0:00 - 1:30 Intro\n1:30-3:20 | Verse",
  "0:00 Intro\nVerse 1:30",
  "00:00\u3000Intro\n01:30\u00a0Verse",
  "Intro\u300000:00\nVerse：01:30",
  "【００：００】Intro\n【０１：３０】Verse",
  "\u200f۰:۰۰ Intro\n\u200f١:٣٠ Verse",
  "1. 0:00 Intro\n▶️ 1:30 → Verse",
  "0:00 Intro\n1:30 Verse\nMy best bit is at 2:30",
])("%j has an intro and a verse", (description) => {
  expect(chaptersIn(description, 200)).toEqual([
    { start: 0, end: 90, text: "Intro" },
    { start: 90, end: 200, text: "Verse" },
  ]);
});

test.for([
  ["0:00はじめに\n0:01おわり", ["はじめに", "おわり"]],
  ["0:00 John 3:16\n0:01 (Live) 🎵", ["John 3:16", "(Live) 🎵"]],
  ["John 3:16 0:00\n1999 0:01", ["John 3:16", "1999"]],
  ["(0:00)\n0:01 - 0:02\n[0:03]", []],
])("the chapters of %j are %j", ([description, titles]: [string, string[]]) => {
  expect(chaptersIn(description, 200).map(({ text }) => text)).toEqual(titles);
});
