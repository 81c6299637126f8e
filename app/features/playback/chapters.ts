import type { Cue } from "#app/lib/webvtt.ts";
import { WRITTEN_TIME, secondsIn } from "#app/lib/written-times.ts";

/** A time, or a span such as "0:00 - 1:30", with any brackets around it. */
const TIME = String.raw`[(\[（【]?(?<time>${WRITTEN_TIME.source})(?:\s?[-–—~〜～]\s?${WRITTEN_TIME.source})?[)\]）】]?`;
/** Spaces of any width, marks of direction, and what people put between a time and its title. */
const GAP = String.raw`[\s\p{Cf}\p{Pd}:：|｜~〜～→]`;
const TITLE = String.raw`(?<title>(?!${GAP}).+)`;

/** Only a bullet or a number may come before the time, and only punctuation or emoji after it. */
const TIME_FIRST = new RegExp(String.raw`^\P{L}{0,12}?${TIME}(?![)\]）】])${GAP}*${TITLE}$`, "u");
const TIME_LAST = new RegExp(
  String.raw`^[\s*•・-]{0,12}(?<title>.{1,200}?)${GAP}{0,12}${TIME}[^\p{L}\p{N}]{0,12}$`,
  "u",
);

function chaptersBy(forms: RegExp[], description: string, durationSeconds: number): Cue[] {
  const marks: { start: number; text: string }[] = [];
  for (const line of description.split("\n")) {
    const { time = "", title = "" } =
      forms.map((form) => form.exec(line.trim())?.groups).find(hasTitle) ?? {};
    const start = secondsIn(time);
    const last = marks.at(-1);
    const followsOn = last ? start > last.start : start === 0;
    if (time && followsOn && start < durationSeconds) marks.push({ start, text: title.trim() });
  }
  if (marks.length < 2) return [];
  return marks.map((mark, index) => ({ ...mark, end: marks[index + 1]?.start ?? durationSeconds }));
}

/** What is left of "(1:30)" or "0:00 - 1:30" is no title. */
function hasTitle(found: Partial<Record<string, string>> | undefined): boolean {
  return /[\p{L}\p{N}\p{So}]/u.test(found?.title?.replace(WRITTEN_TIME, "") ?? "");
}

/** Lines such as "1:30 The verse" or "The verse 1:30". They count from 0:00, if there are two or more. */
export function chaptersIn(description: string, durationSeconds: number): Cue[] {
  // A sentence may end with a time too, so such lines count only where the others make no list.
  const chapters = chaptersBy([TIME_FIRST], description, durationSeconds);
  if (chapters.length > 0) return chapters;
  return chaptersBy([TIME_FIRST, TIME_LAST], description, durationSeconds);
}
