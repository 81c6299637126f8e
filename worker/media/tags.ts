// What a file says of a track in words. Anyone can write anything there.
import type { Stream } from "./header.ts";

const LONGEST_NAME = 100;
// What programs put where an MP4 has room for a track's name.
const STOCK_NAME =
  /handle|core media|iso media|sound media|gpac|mainconcept|l-smash|bento4|gopro|^(audio|sound|stereo|mono)$/i;
const KNOWN_LANGUAGES = new Intl.DisplayNames("en", { type: "language", fallback: "none" });

/** One short line that Postgres can store. */
export function tidy(text = ""): string {
  const line = text.replaceAll(/[\p{Cc}\s]+/gu, " ").trim();
  return line.slice(0, LONGEST_NAME).toWellFormed();
}

/** Empty if it has none. */
export function nameOf({ tags }: Stream): string {
  const handler = STOCK_NAME.test(tags.handler_name ?? "") ? "" : tags.handler_name;
  return tidy(tags.title ?? tags.name ?? handler);
}

/** As a BCP 47 tag: files say "fre" or "fra" for "fr". Null if it names no one language. */
export function languageOf({ tags }: Stream): string | null {
  try {
    const { language, baseName } = new Intl.Locale(tags.language ?? "und");
    const isOne = !/^(und|mul|mis|zxx)\b/.test(baseName) && KNOWN_LANGUAGES.of(language);
    return isOne ? baseName : null;
  } catch {
    return null;
  }
}

/** What a track is for, unless it is the video's own sound or words. */
export function roleOf(stream: Stream): "commentary" | "audio description" | "forced" | null {
  const { disposition, codec_type } = stream;
  const name = nameOf(stream);
  if (disposition.comment || /commentary/i.test(name)) return "commentary";
  if (disposition.visual_impaired) return "audio description";
  const isForced = disposition.forced || /\b(forced|signs)\b/i.test(name);
  return codec_type === "subtitle" && isForced ? "forced" : null;
}

/** Sorts the video's own sound or words before the extras, and then the default before the rest. */
export function mainFirst(a: Stream, b: Stream): number {
  const isExtra = (stream: Stream) => Number(roleOf(stream) !== null);
  return isExtra(a) - isExtra(b) || b.disposition.default - a.disposition.default;
}
