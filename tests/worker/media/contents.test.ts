import { expect, test } from "vitest";
import { captionsFromSubtitles } from "#app/features/captions/from-subtitles.server.ts";
import { makeClip, makeFile } from "#tests/support/clips.ts";
import { chaptersOf } from "#worker/media/chapters.ts";
import { lossesOf } from "#worker/media/losses.ts";
import { planVideo } from "#worker/media/plan.ts";
import { probe } from "#worker/media/probe.ts";
import { readSubtitles } from "#worker/media/subtitles.ts";
import { altered, newWork, playableOf } from "./inspect.ts";
import { PGS, chapters, damaged, dolbyVision, spherical, srt, withExtras } from "./odd-files.ts";
import { LIMITS } from "./sources.ts";

async function contentsOf(path) {
  const source = await probe(path);
  const plan = planVideo(source, LIMITS);
  return {
    ...captionsFromSubtitles(await readSubtitles(path, source, plan, newWork())),
    chapters: chaptersOf(source.header, plan),
    losses: lossesOf(source, plan, { changesSize: false, hasClosedCaptions: false }),
  };
}

const languages = (...tags) =>
  tags.map((tag, place) => `-metadata:s:s:${place} language=${tag}`).join(" ");
const wordsOf = ({ captions }) =>
  Object.fromEntries(
    captions.map(({ language, vtt }) => [language, vtt.trim().split("\n").at(-1)]),
  );
const fromClip = async (options, extension) =>
  makeFile(["-i", await makeClip(), ...options.split(" ")], extension);

test.for([
  ["SubRip", "", "mkv"],
  ["ASS", "-c:s ass", "mkv"],
  ["WebVTT", "-c:s webvtt", "mkv"],
  ["an MP4's timed text", "-c:s mov_text", "mp4"],
  ["a file whose clock starts at 100 s", "-output_ts_offset 100", "mkv"],
])("subtitles in %s become captions, on time", async ([, options, extension]) => {
  const path = await withExtras(
    [srt("<i>Déjà</i> vu\n& more")],
    `${languages("fre")} ${options}`,
    extension,
  );

  const { captions, notes } = await contentsOf(path);

  const vtt =
    /^WEBVTT\n\n00:00:01\.0[0-2]\d --> 00:00:02\.0[0-2]\d\n<i>Déjà<\/i> vu\n&amp; more\n$/;
  expect(captions).toMatchObject([{ language: "fr", vtt: expect.stringMatching(vtt) }]);
  expect(notes).toEqual([]);
});

test("each language gets its main track, and the creator is told of the others", async () => {
  const texts = ["Signs", "Hello", "Hallo", "你好", "Shwmae", "Hola", "Who knows"].map(srt);
  const tags = [
    languages("eng", "eng", "ger", "chi", "wel"),
    "-disposition:s:0 default+forced -metadata:s:s:3 title=Traditional -metadata:s:s:5 title=Spanish",
  ];

  const contents = await contentsOf(await withExtras(texts, tags.join(" ")));

  expect(wordsOf(contents)).toEqual({
    en: "Hello",
    de: "Hallo",
    "zh-Hant": "你好",
    cy: "Shwmae",
    es: "Hola",
    und: "Who knows",
  });
  expect(contents.notes).toEqual([
    "Subtitle track 7 names no language, so viewers see it as “Unknown language”.",
    "Subtitle track 1 (English) is left out: a video has one set of captions in each language.",
  ]);
});

test("picture subtitles and garbled text are told of, and cost no other track", async () => {
  const texts = [PGS, Buffer.from(srt("Déjà"), "latin1"), srt("Hello")];

  const contents = await contentsOf(await withExtras(texts, languages("eng", "fre", "eng")));

  expect(wordsOf(contents)).toEqual({ en: "Hello" });
  expect(contents.notes).toEqual([
    expect.stringContaining("track 1 (English) is left out: it is made of pictures"),
    expect.stringContaining("track 2 (French) is left out: its text cannot be read"),
  ]);
});

test.for([
  [
    "an MKV's",
    "mkv",
    [
      [0, "Kneading"],
      [1.5, "Baking"],
    ],
    ["0 Kneading", "1.5 Baking"],
  ],
  [
    "an MP4's",
    "mp4",
    [
      [0, "Kneading"],
      [2, "Baking"],
    ],
    ["0 Kneading", "2 Baking"],
  ],
  [
    "late and nameless",
    "mkv",
    [
      [1, "Goal"],
      [2, ""],
    ],
    ["0 Start", "1 Goal", "2 Chapter 3"],
  ],
  ["lone", "mkv", [[0, "All of it"]], []],
])("%s chapters are read", async ([, extension, marks, wanted]) => {
  const contents = await contentsOf(await withExtras([chapters(...marks)], "", extension));

  expect(contents.chapters.map(({ start, title }) => `${start} ${title}`)).toEqual(wanted);
  expect([contents.notes, contents.losses]).toEqual([[], []]);
});

test.for([
  ["360° video will be shown flat", spherical],
  ["3D video", () => fromClip("-c copy -metadata:s:v stereo_mode=left_right", "mkv")],
  ["2 picture tracks", () => fromClip("-map 0 -map 0:v -c copy")],
  ["video is silent", () => fromClip("-c copy -bsf:a noise=amount=1")],
  [
    "1 of the file's 2 sound tracks",
    () => fromClip("-map 0 -map 0:a -c copy -bsf:a:0 noise=amount=1"),
  ],
  ["Surround sound", () => makeClip({ soundFilter: "pan=5.1|FC=c0" })],
  ["240 frames a second are reduced to 60", () => makeClip({ frameRate: 240 })],
  ["HDR video", () => makeClip({ seconds: 0.2, pictureFilter: "setparams=color_trc=smpte2084" })],
  [
    "reduced from 2560 × 1440 to 1920 × 1080",
    () => makeClip({ width: 2560, height: 1440, seconds: 0.1, encoding: "-c:v mpeg4" }),
  ],
])("the creator is told: %s", async ([words, make]) => {
  expect((await contentsOf(await make())).losses).toEqual([expect.stringContaining(words)]);
});

test("the creator is told of closed captions inside the picture", async () => {
  const note = Buffer.from("00000106040eb50031474139340341fffc942cff80", "hex");
  const raw = await altered(
    await makeClip({ sound: false, encoding: "-g 1", extension: "h264" }),
    (bytes) => {
      const slices = bytes
        .toString("latin1")
        .replaceAll("\0\0\x01\x65", (start) => note.toString("latin1") + start);
      return Buffer.from(slices, "latin1");
    },
  );

  const { losses } = await playableOf(await makeFile(["-r", "30", "-i", raw, "-c", "copy"]));

  expect(losses).toEqual([expect.stringContaining("closed captions, which are left out")]);
});

test("Dolby Vision is refused only where no other picture lies beneath it", async () => {
  await expect(probe(await dolbyVision(5, 0))).rejects.toThrow("Dolby Vision profile 5");
  expect((await probe(await dolbyVision(8, 4))).picture.width).toBe(320);
});

test("damage in a picture that is encoded is found by its first rendition", async () => {
  const { damagedAt } = await playableOf(await damaged({ encoding: "-pix_fmt yuv444p" }));

  expect(damagedAt).toEqual(expect.any(Number));
});

test("neither a start between keyframes nor a file's own words are taken for damage", async () => {
  const title = "title=[error]corrupt_decoded_frame\n[h264] corrupt decoded frame, No space left";
  const tagged = await makeFile(
    ["-i", await makeClip(), "-c:v", "mpeg4", "-metadata", title],
    "mkv",
  );
  const whole = await makeClip({ extension: "ts" });
  const joinedLate = await altered(whole, (bytes) => bytes.subarray(188 * 15));

  for (const path of [tagged, joinedLate]) expect((await playableOf(path)).damagedAt).toBeNull();
});
