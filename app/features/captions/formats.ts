/** A caption as its file has it. */
export interface Entry {
  /** Counted from 1. */
  line: number;
  start: string;
  end: string;
  settings: string[];
  words: string;
}

// These are wider than a valid timing, so that a mangled one is counted, and not read as words.
const ARROW_TIMING =
  /^(?:\d+:\S*\s*-->|-?(?:\d{1,3}[:.,] ?){3}\d.*>|.{0,20}--> ?[\d:]{4,9}[.,]\d|[\d:]{7,9},\d+[^\p{L}\d]{1,5}[\d:]{7,9},\d+$)/u;
const COMMA_TIMING = /^(?:-?\d+:\d+:\d+\.\d+ ?,|\S{0,20}, ?\d+:\d+:\d+\.\d+$)/;
const NUMBER = /^\d+$/;
const ASS_FORMAT =
  "Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text";

/** The lines from a timing to the next, without the next cue's number. */
function linesAfter(lines: string[], index: number, timing: RegExp): string[] {
  let end = index + 1;
  while (end < lines.length && !timing.test(lines[end]?.trim() ?? "")) end++;
  const endsInNextNumber =
    timing === ARROW_TIMING && end < lines.length && NUMBER.test(lines[end - 1]?.trim() ?? "");
  return lines.slice(index + 1, endsInNextNumber ? end - 1 : end);
}

/** In WebVTT a blank line ends the words. YouTube starts a cue with a line of one space. */
function vttWords(lines: string[]): string[] {
  const end = lines.findIndex((line, index) => (index === 0 ? line : line.trim()) === "");
  return end < 0 ? lines : lines.slice(0, end);
}

/** SRT has nothing else between cues, and some files have blank lines within them. */
function srtWords(untrimmed: string[]): string[] {
  const lines = untrimmed.map((line) => line.trim());
  const first = lines.findIndex(Boolean);
  const isCueNumber = (line: string, index: number): boolean =>
    index > first && !lines[index - 1] && NUMBER.test(line);
  return lines.filter((line, index) => !isCueNumber(line, index));
}

/** SRT, WebVTT and SBV are all timing lines, each followed by its words. */
function readTimed(lines: string[], timing: RegExp, wordsIn = srtWords): Entry[] {
  return lines.flatMap((line, index) => {
    if (!timing.test(line.trim())) return [];
    const [start = "", rest = ""] = line.split(timing === ARROW_TIMING ? "-->" : ",");
    const [end = "", ...settings] = rest.trim().split(/\s+/);
    const words = wordsIn(linesAfter(lines, index, timing)).join("\n");
    return { line: index + 1, start, end, settings, words };
  });
}

/** In ASS, braces without a backslash hold a comment, and `\p1` starts a drawing. */
function assWords(text: string): string {
  let isDrawing = false;
  return text.replace(/\{[^{}]*\}|[^{]+/g, (piece) => {
    if (!piece.startsWith("{")) return isDrawing ? "" : piece.replaceAll("\\n", " ");
    const scale = /\\p(\d)/.exec(piece)?.[1];
    if (scale) isDrawing = scale !== "0";
    return piece.includes("\\") ? `{${piece.slice(piece.indexOf("\\"))}` : "";
  });
}

/** ASS and SSA are rows of fields, in the order that their `Format:` line gives. */
function readAss(lines: string[]): Entry[] {
  const format = lines.find((line) => /^\s*format:.*text\s*$/i.test(line)) ?? ASS_FORMAT;
  const columns = format
    .toLowerCase()
    .split(/[:,]/)
    .slice(1)
    .map((name) => name.trim());
  const [start, end] = [columns.indexOf("start"), columns.indexOf("end")];

  return lines.flatMap((line, index) => {
    const fields = /^\s*dialogue:(.*)/is.exec(line)?.[1]?.split(",");
    if (!fields) return [];
    const words = assWords(fields.slice(columns.length - 1).join(","));
    return {
      line: index + 1,
      start: fields[start] ?? "",
      end: fields[end] ?? "",
      settings: [],
      words,
    };
  });
}

/** The format is told by content, since files are often misnamed. */
export function readEntries(text: string): Entry[] {
  const lines = text.split(/\r{0,2}\n|\r/).map((line) => line.replace(/[^\P{Cc}\t]/gu, ""));
  const has = (pattern: RegExp): boolean => lines.some((line) => pattern.test(line.trim()));

  if (text.trimStart().startsWith("WEBVTT")) return readTimed(lines, ARROW_TIMING, vttWords);
  if (has(/^\[events\]$/i)) return readAss(lines);
  return readTimed(lines, has(ARROW_TIMING) ? ARROW_TIMING : COMMA_TIMING);
}
