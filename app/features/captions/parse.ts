import { ok, refuse, type Result } from "#app/lib/result.ts";
import type { Cue } from "#app/lib/webvtt.ts";
import { toCueText } from "./cue-text.ts";
import { readEntries, type Entry } from "./formats.ts";

const TIME = /^(?:(\d{1,3}):)?(\d{1,2}):(\d{1,2})(?:[.,](\d{1,3}))?$/;
const PLACEMENT = /^(vertical|line|position|size|align):[\w%,.-]+$/;

export interface Captions {
  cues: Cue[];
  /** How many cues had times that could not be read, or that ran backwards. */
  leftOut: number;
}

/** NaN, for anything but a time. */
function secondsOf(time: string): number {
  const [, hours = "0", minutes, seconds, fraction = "0"] = TIME.exec(time.trim()) ?? [];
  return Number(hours) * 3600 + Number(minutes) * 60 + Number(`${seconds}.${fraction}`);
}

function toCue({ start, end, settings, words }: Entry): Cue {
  return {
    start: secondsOf(start),
    end: secondsOf(end),
    settings: settings.filter((setting) => PLACEMENT.test(setting)).join(" "),
    text: toCueText(words),
  };
}

/** Reads SRT, WebVTT, SBV or ASS. A cue with bad times is left out, and the others are kept. */
export function parseCaptions(text: string): Result<Captions> {
  const entries = readEntries(text);
  const spoken = entries.map(toCue).filter((cue) => cue.text);
  const cues = spoken.filter(({ start, end }) => start <= end).sort((a, b) => a.start - b.start);
  if (cues.length > 0) return ok({ cues, leftOut: spoken.length - cues.length });

  return spoken.length > 0
    ? refuse(
        400,
        `Line ${entries[0]?.line} should give a start and a later end, as in 00:01:02,500 --> 00:01:04,000`,
      )
    : refuse(415, "The file has no captions in it. Use SRT, VTT, SBV or ASS.");
}
