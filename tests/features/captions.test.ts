import * as fc from "fast-check";
import { encode } from "iconv-lite";
import { expect, test } from "vitest";
import { decodeCaptions } from "#app/features/captions/decode.ts";
import { ENCODINGS } from "#app/features/captions/encodings.ts";
import { LEGACY_ENCODINGS } from "#app/features/captions/languages.ts";
import { parseCaptions } from "#app/features/captions/parse.ts";
import { writeWebVtt } from "#app/lib/webvtt.ts";

const FIRST = "00:00:01,000 --> 00:00:02,500";
const SECOND = "00:00:03,000 --> 00:00:04,000";
const SRT = `1\n${FIRST}\nOne\nmore\n\n2\n${SECOND}\n1984\n`;
const VTT = `WEBVTT\n\nintro\n00:01.000\t-->\t00:02.500\nOne\nmore\n\nNOTE Unseen\n\n00:03.000 --> 00:04.000\n1984`;
const FRENCH = "Café 5 €";

const SBV = "0:00:01.000,0:00:02.500\nOne[br]more\n\n0:00:03.000,0:00:04.000\n1984\n";
const ASS = String.raw`[Script Info]
Title: A --> B

[V4+ Styles]
Format: Name, Fontname
Style: Default,Arial

[Events]
Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
Comment: 0,0:00:00.00,0:00:01.00,Default,,0,0,0,,Unseen
Dialogue: 0,0:00:00.00,0:00:01.00,Default,,0,0,0,,{\pos(1,2)\p1}m 0 0 l 9 9{\p0}
Dialogue: 0,0:00:01.00,0:00:02.50,Default,Ann,0,0,0,,{\an8}One{check this}\Nmore
Dialogue: 0,0:00:03.00,0:00:04.00,Default,,0,0,0,,1984
`;

const cue = (words) => `1\r\n${FIRST}\r\n${words}\r\n`;
const textOf = (file) => parseCaptions(file).value.cues.map(({ text }) => text);

test.for([
  ["utf-8", "fr", FRENCH],
  ["utf-8", "hi", "नमस्ते"],
  ["utf-8", "en", "Only ASCII"],
  ["utf-16le", "fr", FRENCH],
  ["utf-16be", "fr", FRENCH],
  ["utf-16le", "zh-Hans", "你好，世界"],
  ["windows-1252", "fr", FRENCH],
  ["windows-1252", "en", "It’s a “test” — really…"],
  ["windows-1252", "en", "It’s fine"],
  ["windows-1252", "en", "A naïve café"],
  ["windows-1252", "it", "Perché è così?"],
  ["windows-1250", "sr", "Kuća je žuta, a đak čeka."],
  ["windows-1251", "sr", "Кућа је жута, а ђак чека."],
  ["windows-1250", "pl", "Proszę, usiądź. Coś się stało?"],
  ["iso-8859-2", "pl", "Proszę, usiądź. Coś się stało?"],
  ["windows-1251", "ru", "Привет"],
  ["koi8-r", "ru", "Привет, как дела?"],
  ["windows-1251", "uk", "Він пішов. Ні, її тут немає."],
  ["windows-1253", "el", "Άκου, καλημέρα"],
  ["windows-1254", "tr", "Günaydın, nasılsın? Sağ ol."],
  ["windows-1255", "he", "שלום עולם"],
  ["windows-1256", "ar", "مرحبا بالعالم"],
  ["windows-1257", "lt", "Ačiū, viskas gerai."],
  ["windows-874", "th", "สวัสดีครับ วันนี้อากาศดี"],
  ["shift_jis", "ja", "日本語"],
  ["euc-kr", "ko", "안녕하세요, 반갑습니다"],
  ["gbk", "zh-Hans", "你好，今天天气很好"],
  ["big5", "zh-Hant", "你好，今天天氣很好"],
])("%s is read unasked for %s", ([encoding, language, words]) => {
  for (const addBOM of [false, true]) {
    const bytes = encode(cue(words), encoding, { addBOM });
    expect(decodeCaptions(bytes, { language }).value).toBe(cue(words));
  }
});

test("a first accent after a long stretch of ASCII still tells the encoding", () => {
  const file = cue("Hello").repeat(6000) + cue(FRENCH);

  expect(decodeCaptions(encode(file, "windows-1252"), { language: "fr" }).value).toBe(file);
});

test.for([
  ["fr", "Où est la fenêtre ?"],
  ["ru", "Привет"],
  ["ja", "日本語"],
])(
  "UTF-8 with a stray byte is refused by its line, and can then be chosen (%s)",
  ([language, words]) => {
    const bytes = Buffer.concat([
      Buffer.from(cue(words)),
      Buffer.from(cue("th\xe9 vert"), "latin1"),
    ]);

    expect(decodeCaptions(bytes, { language })).toMatchObject({
      field: "encoding",
      message: expect.stringContaining("partly UTF-8, but line 6 is not"),
    });
    expect(decodeCaptions(bytes, { language, encoding: "utf-8" }).value).toContain(words);
  },
);

test.for([
  ["fr", "windows-1252", "Un café", "Déjà été à côté"],
  ["ru", "windows-1251", "Привет", "Как твои дела сегодня?"],
])(
  "UTF-8 is not garbled for a longer line in an older encoding (%s)",
  ([language, encoding, words, pasted]) => {
    const bytes = Buffer.concat([Buffer.from(cue(words)), encode(cue(pasted), encoding)]);

    expect(decodeCaptions(bytes, { language })).toMatchObject({
      field: "encoding",
      message: expect.stringContaining("line 6 is not"),
    });
  },
);

test("a short line that is valid UTF-8 by chance does not make a file mixed", () => {
  const file = cue("Ні.") + cue("Він пішов, її тут немає.");

  expect(decodeCaptions(encode(file, "windows-1251"), { language: "uk" }).value).toBe(file);
});

test("bytes that fit no encoding of the language are refused, and any can then be chosen", () => {
  const bytes = encode(cue("Привет"), "windows-1251");

  expect(decodeCaptions(bytes, { language: "hi" })).toMatchObject({
    field: "encoding",
    message: expect.stringContaining("encoding for Hindi"),
  });
  expect(decodeCaptions(bytes, { language: "hi", encoding: "windows-1251" }).value).toBe(
    cue("Привет"),
  );
});

test.for([
  ["windows-1251", "en", "Привет, как дела?"],
  ["windows-1250", "en", "Proszę, usiądź. Coś się stało?"],
  ["windows-1253", "de", "Άκου, καλημέρα"],
  ["macroman", "fr", "Un café, s'il vous plaît"],
  ["macroman", "de", "Schöne Grüße aus München"],
  ["cp850", "fr", "Où est la fenêtre ? Déjà été à côté."],
  ["cp866", "ru", "Привет, как дела?"],
  ["maccyrillic", "ru", "Привет, как дела?"],
  ["big5hkscs", "zh-Hans", "你好，今天天氣很好"],
])("%s added as %s is asked about, and can then be chosen", ([encoding, language, words]) => {
  const bytes = encode(cue(words), encoding);

  expect(decodeCaptions(bytes, { language })).toMatchObject({
    field: "encoding",
    message: expect.stringContaining("not text in any usual encoding"),
  });
  expect(ENCODINGS.map(({ label }) => label)).toContain(encoding);
  expect(decodeCaptions(bytes, { language, encoding }).value).toBe(cue(words));
});

test("every language and every encoding on offer can be decoded", () => {
  for (const [language, encodings] of LEGACY_ENCODINGS) {
    expect(ENCODINGS.map(({ label }) => label)).toEqual(expect.arrayContaining(encodings));
    expect(decodeCaptions(Buffer.from("abc"), { language }).value).toBe("abc");
  }
  for (const { label } of ENCODINGS)
    expect(decodeCaptions(encode("abc", label), { language: "en", encoding: label }).value).toBe(
      "abc",
    );
});

test.for([
  ["SRT", SRT],
  ["WebVTT with a name, a note and tabs", VTT],
  ["WebVTT whose cues start with a line of one space", VTT.replaceAll("0\nOne", "0\n \nOne")],
  ["SBV", SBV],
  ["SBV with no blank lines", SBV.replace("\n\n", "\n")],
  ["ASS", ASS],
  ["ASS with other columns", ASS.replace("Layer, ", "").replaceAll(": 0,", ": ")],
  ["CRLF", SRT.replaceAll("\n", "\r\n")],
  ["CR", SRT.replaceAll("\n", "\r")],
  ["no numbers", SRT.replace(/^\d\n/gm, "")],
  ["no blank lines", SRT.replace("\n\n", "\n")],
  ["a blank line within a cue", SRT.replace("One\n", "One\n\n")],
  ["double spacing", SRT.replaceAll("\n", "\n\n")],
  ["cues out of order", SRT.split("\n\n").reverse().join("\n\n")],
  ["an empty cue", `0\n${FIRST}\n\n${SRT}`],
])("a file with %s gives the same two cues", ([, text]) => {
  expect(parseCaptions(text).value).toMatchObject({
    leftOut: 0,
    cues: [
      { start: 1, end: 2.5, text: "One\nmore" },
      { start: 3, end: 4, text: "1984" },
    ],
  });
});

test.for([
  ["<I>a</I> <b>b</b>", "<i>a</i> <b>b</b>"],
  ['{\\an8}<font color="red">a</font>', "a"],
  ["1 < 2 & 3 &amp; 4", "1 &lt; 2 &amp; 3 &amp; 4"],
  ["<script>a --> b", "&lt;script>a --&gt; b"],
  ["<s>a</s> <i.loud.red>b</i> <em>c</em>", "a <i>b</i> <i>c</i>"],
  ["a\\Nb\\hc<br>d", "a\nb\u00a0c\nd"],
  ["{\\an8\\i1}a{\\i0\\blur1} b", "<i>a</i> b"],
  ["Open C:\\home\\News", "Open C:\\home\\News"],
  ["a<00:00:01.400><c> b</c>", "a b"],
  ['<i class="loud">a</i> <b and c>', "<i>a</i> &lt;b and c>"],
  ["lunch --> 10:30", "lunch --&gt; 10:30"],
  ["10:30 -> lunch", "10:30 -> lunch"],
])("the words %s become %s", ([typed, text]) => {
  expect(textOf(`${FIRST}\n${typed}`)).toEqual([text]);
});

test("a cue keeps its placement, and loses other settings", () => {
  expect(parseCaptions(`${FIRST} line:0 X1:40\nTop`).value.cues[0].settings).toBe("line:0");
});

test.for([
  "00:00:03,000 --> soon",
  "soon --> 00:00:04,000",
  "O0:00:03,000 --> 00:00:04,000",
  "--> 00:00:04,000",
  "00:00:03,000 00:00:04,000",
  "00:00:03,000 – 00:00:04,000",
  "00:00:03,000 -> 00:00:04,000",
  "00: 00: 03,000 --> 00: 00: 04,000",
  "00.00.03,000 --> 00.00.04,000",
  "-00:00:03,000 --> 00:00:04,000",
  "00:00:04,000 --> 00:00:03,000",
])("a cue timed %s is left out, and refused by its line if it is the only one", (timing) => {
  expect(parseCaptions(SRT.replace(SECOND, timing)).value).toMatchObject({
    cues: [{ text: "One\nmore" }],
    leftOut: 1,
  });
  expect(parseCaptions(`1\n${timing}\nLost`).message).toMatch(/^Line 2 /);
});

test.for([
  ["SBV", SBV.replace("0:00:04.000", "soon")],
  ["SBV's start", SBV.replace("0:00:03.000", "0:00:0x.000")],
  ["WebVTT's start", VTT.replace("00:03.000", "xx:03.000")],
  ["ASS", ASS.replace("0:00:04.00", "soon")],
])("a bad time in %s costs only its cue", ([, file]) => {
  expect(parseCaptions(file).value).toMatchObject({ cues: [{ text: "One\nmore" }], leftOut: 1 });
});

test("commas in ASS's text are kept", () => {
  expect(textOf(ASS.replace("1984", "Yes, no, maybe")).at(-1)).toBe("Yes, no, maybe");
});

test("whatever is accepted is written as WebVTT that reads back the same", () => {
  const markup = ["<", ">", "&", "-->", "--", "<i>", "</b>", "<font>", "\0"];
  const unit = fc.constantFrom(`\n${FIRST}\n`, `\n${SECOND}\n`, "\n", "\r", "7", "a", ...markup);
  const isStable = fc.property(fc.string({ unit, size: "medium" }), (text) => {
    const cues = parseCaptions(text);
    fc.pre(cues.ok);
    expect(parseCaptions(writeWebVtt(cues.value.cues)).value).toEqual({
      ...cues.value,
      leftOut: 0,
    });
  });

  return fc.assert(isStable, { seed: 1, numRuns: 500 });
});

test("WebVTT's hours go on past a day", () => {
  expect(writeWebVtt([{ start: 59.9996, end: 90_000, text: "a" }])).toBe(
    "WEBVTT\n\n00:01:00.000 --> 25:00:00.000\na\n",
  );
});
