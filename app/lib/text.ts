let characters: Intl.Segmenter | undefined;

/** Finds characters as a reader counts them: an emoji with its modifiers is one. */
function characterAt(text: string, index: number): Intl.SegmentData | undefined {
  return (characters ??= new Intl.Segmenter()).segment(text).containing(index);
}

export function initialOf(name: string): string {
  return characterAt(name.trim(), 0)?.segment.toUpperCase() ?? "U";
}

/** At most `max` UTF-16 units, without cutting a character in two. */
export function truncate(text: string, max: number): string {
  return text.slice(0, characterAt(text, max)?.index);
}

/** Makes text from elsewhere, such as a file's name, fit to be stored as a name. */
export function toName(text: string, max: number, fallback: string): string {
  const printable = text.toWellFormed().replace(/\p{Cc}/gu, " ");
  return truncate(printable.trim(), max).trim() || fallback;
}

/** The items of a typed list: trimmed, and without the empty ones. */
export function partsOf(text: string, separator: string | RegExp): string[] {
  return text
    .split(separator)
    .map((part) => part.trim())
    .filter(Boolean);
}
