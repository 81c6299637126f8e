// The text in which a creator writes their weekly hours and their days off.
import { partsOf } from "#app/lib/text.ts";

export const WEEKDAYS = [
  "monday",
  "tuesday",
  "wednesday",
  "thursday",
  "friday",
  "saturday",
  "sunday",
] as const;

export interface Span<Point> {
  from: Point;
  to: Point;
}

const DAY_MINUTES = 24 * 60;
const CLOCK_SPAN = /^(\d\d?)(?::([0-5]\d))?\s*[-–]\s*(\d\d?)(?::([0-5]\d))?$/;
const DATE_SPAN = /^(\d{4}-\d\d-\d\d)(?:\s+to\s+(\d{4}-\d\d-\d\d))?$/;

/** "9-12, 14:30-17" as minutes from midnight. Null unless each span runs forward, after the one before. */
export function parseHours(text: string): Span<number>[] | null {
  const spans: Span<number>[] = [];
  for (const part of partsOf(text, /,/)) {
    const [, fromHour, fromMinute = 0, toHour, toMinute = 0] = CLOCK_SPAN.exec(part) ?? [];
    const from = Number(fromHour) * 60 + Number(fromMinute);
    const to = Number(toHour) * 60 + Number(toMinute);
    if (!(from >= (spans.at(-1)?.to ?? 0) && from < to && to <= DAY_MINUTES)) return null;
    spans.push({ from, to });
  }
  return spans;
}

const isDate = (text: string): boolean => new Date(text).toJSON()?.startsWith(text) === true;

/** Dates and "date to date", both ends included. Null if any is not one. */
export function parseDaysOff(text: string): Span<string>[] | null {
  const spans: Span<string>[] = [];
  for (const part of partsOf(text, /[,\n]/)) {
    const [, from, to = from] = DATE_SPAN.exec(part) ?? [];
    if (!from || !to || !isDate(from) || !isDate(to) || to < from) return null;
    spans.push({ from, to });
  }
  return spans;
}
