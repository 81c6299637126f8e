const names = new Intl.DisplayNames("en", { type: "language", languageDisplay: "standard" });

/** Of subtitles that came in a video's file with no tag. */
export const UNKNOWN_LANGUAGE = "und";

export function languageName(tag: string): string {
  if (tag === UNKNOWN_LANGUAGE) return "Unknown language";
  try {
    return names.of(tag) ?? tag;
  } catch {
    return tag;
  }
}
