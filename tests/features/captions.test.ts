import * as fc from "fast-check";
import { expect, test } from "vitest";
import { decodeCaptions } from "#app/features/captions/decode.ts";
import { LANGUAGES } from "#app/features/captions/languages.ts";
import { parseCaptions } from "#app/features/captions/parse.ts";
import { writeWebVtt } from "#app/lib/webvtt.ts";

const FIRST = "00:00:01,000 --> 00:00:02,500";
const SECOND = "00:00:03,000 --> 00:00:04,000";
const SRT = `1\n${FIRST}\nOne\nmore\n\n2\n${SECOND}\n1984\n`;
const VTT = `WEBVTT\n\nintro\n00:01.000\t-->\t00:02.500\nOne\nmore\n\nNOTE Unseen\n\n00:03.000 --> 00:04.000\n1984`;
const FRENCH = "1\nCafé 5 €";

const utf16be = (text) => Buffer.from(text, "utf16le").swap16();

test.for([
  ["UTF-8", "fr", Buffer.from(FRENCH), FRENCH],
  ["UTF-8 with a mark", "ru", Buffer.from(`\ufeff${FRENCH}`), FRENCH],
  ["UTF-16LE", "fr", Buffer.from(FRENCH, "utf16le"), FRENCH],
  ["UTF-16LE with a mark", "fr", Buffer.from(`\ufeff${FRENCH}`, "utf16le"), FRENCH],
  ["UTF-16BE", "fr", utf16be(FRENCH), FRENCH],
  ["UTF-16BE with a mark", "fr", utf16be(`\ufeff${FRENCH}`), FRENCH],
  ["windows-1252", "fr", Buffer.from("1\nCaf\xe9 5 \x80", "latin1"), FRENCH],
  ["windows-1251", "ru", Buffer.from("cff0e8e2e5f2", "hex"), "Привет"],
  ["Shift-JIS", "ja", Buffer.from("93fa967b8cea", "hex"), "日本語"],
  ["no known encoding", "hi", Buffer.from("cff0e8", "hex"), null],
])("bytes in %s are decoded for %s", ([, language, bytes, text]) => {
  expect(decodeCaptions(bytes, language)).toBe(text);
});

test("every language on offer has an encoding that can be decoded", () => {
  // Cut short after one byte, this is not UTF-16, so each falls back to its older encoding.
  const asText = (language) => decodeCaptions(Buffer.from("a\0b"), language);

  expect(LANGUAGES.filter((language) => asText(language) === null)).toEqual([]);
});

test.for([
  ["SRT", SRT],
  ["WebVTT with a name, a note and tabs", VTT],
  ["CRLF", SRT.replaceAll("\n", "\r\n")],
  ["CR", SRT.replaceAll("\n", "\r")],
  ["no numbers", SRT.replace(/^\d\n/gm, "")],
  ["no blank lines", SRT.replace("\n\n", "\n")],
  ["a blank line within a cue", SRT.replace("One\n", "One\n\n")],
  ["double spacing", SRT.replaceAll("\n", "\n\n")],
  ["cues out of order", SRT.split("\n\n").reverse().join("\n\n")],
  ["an empty cue", `0\n${FIRST}\n\n${SRT}`],
])("a file with %s gives the same two cues", ([, text]) => {
  expect(parseCaptions(text).value).toMatchObject([
    { start: 1, end: 2.5, text: "One\nmore" },
    { start: 3, end: 4, text: "1984" },
  ]);
});

test.for([
  ["<I>a</I> <b>b</b>", "<i>a</i> <b>b</b>"],
  ['{\\an8}<font color="red">a</font>', "a"],
  ["1 < 2 & 3 &amp; 4", "1 &lt; 2 &amp; 3 &amp; 4"],
  ["<script>a --> b", "&lt;script>a --&gt; b"],
  ["10:30 -> lunch", "10:30 -> lunch"],
])("the words %s become %s", ([typed, text]) => {
  expect(parseCaptions(`${FIRST}\n${typed}`).value[0].text).toBe(text);
});

test("a cue keeps its placement, and loses other settings", () => {
  expect(parseCaptions(`${FIRST} line:0 X1:40\nTop`).value[0].settings).toBe("line:0");
});

test.for([
  "00:00:03,000 --> soon",
  "00:00:03,000 -> 00:00:04,000",
  "00: 00: 03,000 --> 00: 00: 04,000",
  "00.00.03,000 --> 00.00.04,000",
  "-00:00:03,000 --> 00:00:04,000",
  "00:00:04,000 --> 00:00:03,000",
])("the timing %s is refused by its line", (timing) => {
  expect(parseCaptions(SRT.replace(SECOND, timing)).message).toMatch(/line 7 /i);
});

test("whatever is accepted is written as WebVTT that reads back the same", () => {
  const markup = ["<", ">", "&", "-->", "--", "<i>", "</b>", "<font>", "\0"];
  const unit = fc.constantFrom(`\n${FIRST}\n`, `\n${SECOND}\n`, "\n", "\r", "7", "a", ...markup);
  const isStable = fc.property(fc.string({ unit, size: "medium" }), (text) => {
    const cues = parseCaptions(text);
    fc.pre(cues.ok);
    expect(parseCaptions(writeWebVtt(cues.value))).toEqual(cues);
  });

  return fc.assert(isStable, { seed: 1, numRuns: 500 });
});

test("WebVTT's hours go on past a day", () => {
  expect(writeWebVtt([{ start: 59.9996, end: 90_000, text: "a" }])).toBe(
    "WEBVTT\n\n00:01:00.000 --> 25:00:00.000\na\n",
  );
});
