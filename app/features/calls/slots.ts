// Hours are on the creator's clocks, so 09:00 stays 09:00 there when the clocks change. A call's
// length is real time.
import { Temporal } from "temporal-polyfill";
import type { Week } from "./call.ts";
import { parseDaysOff, parseHours } from "./hours.ts";

const DAYS_AHEAD = 60;
const MINUTE_MS = 60_000;

export interface Diary {
  timeZone: string;
  /** Seven lines, from Monday. */
  hours: string;
  daysOff: string;
  minutes: number;
  noticeHours: number;
  bufferMinutes: number;
  /** From and to, in milliseconds. */
  busy: [number, number][];
}

const dayOf = (ms: number, timeZone: string): Temporal.PlainDate =>
  Temporal.Instant.fromEpochMilliseconds(ms).toZonedDateTimeISO(timeZone).toPlainDate();

/** A time that the clocks skip is read as the same while after the jump, and one that they repeat as its first. */
function momentOn(day: Temporal.PlainDate, minutes: number, timeZone: string): number {
  return day.toPlainDateTime().add({ minutes }).toZonedDateTime(timeZone).epochMilliseconds;
}

function* slotsOn(day: Temporal.PlainDate, diary: Diary): Iterable<number> {
  const [length, buffer] = [diary.minutes * MINUTE_MS, diary.bufferMinutes * MINUTE_MS];
  const hours = parseHours(diary.hours.split("\n")[day.dayOfWeek - 1] ?? "") ?? [];

  for (const { from, to } of hours) {
    const end = momentOn(day, to, diary.timeZone);
    let start = momentOn(day, from, diary.timeZone);
    for (; start + length <= end; start += length + buffer) {
      const until = start + length + buffer;
      if (!diary.busy.some(([taken, free]) => taken < until && start < free)) yield start;
    }
  }
}

/** When a call could start, in milliseconds, earliest first. */
export function freeSlots(diary: Diary, now = Date.now()): number[] {
  const earliest = now + diary.noticeHours * 60 * MINUTE_MS;
  const daysOff = parseDaysOff(diary.daysOff) ?? [];
  const today = dayOf(now, diary.timeZone);

  const slots = Array.from({ length: DAYS_AHEAD + 1 }, (_, days) => today.add({ days }))
    .filter(
      (day) => !daysOff.some(({ from, to }) => from <= day.toString() && day.toString() <= to),
    )
    .flatMap((day) => [...slotsOn(day, diary)])
    .filter((start) => start > earliest);
  return [...new Set(slots)].sort((one, other) => one - other);
}

/** Seven days in the viewer's zone, from the first slot at or after `from`. */
export function weekOf(slots: number[], timeZone: string, from = 0): Week {
  const dayLabel = new Intl.DateTimeFormat("en", { dateStyle: "full", timeZone });
  const clock = { hour: "numeric", minute: "2-digit", timeZone } as const;
  const timeLabel = new Intl.DateTimeFormat("en", clock);
  const exactLabel = new Intl.DateTimeFormat("en", { ...clock, timeZoneName: "short" });

  const first = slots.find((start) => start >= from) ?? slots[0];
  if (first === undefined) return { timeZone, days: [], earlier: null, later: null };
  const midnight = (days: number) => momentOn(dayOf(first, timeZone).add({ days }), 0, timeZone);

  const days = Array.from({ length: 7 }, (_, index) => {
    const [begins, ends] = [midnight(index), midnight(index + 1)];
    // On the day that the clocks change, a time alone may name two moments.
    const label = ends - begins === 24 * 60 * MINUTE_MS ? timeLabel : exactLabel;
    return {
      label: dayLabel.format(begins),
      slots: slots
        .filter((start) => begins <= start && start < ends)
        .map((start) => ({ start: new Date(start).toISOString(), label: label.format(start) })),
    };
  });

  const [opens, closes] = [midnight(0), midnight(7)];
  const before = slots.findLast((start) => start < opens);
  const after = slots.find((start) => start >= closes);
  const weekEndingWith = (ms: number) =>
    momentOn(dayOf(ms, timeZone).subtract({ days: 6 }), 0, timeZone);
  return {
    timeZone,
    days: days.filter(({ slots }) => slots.length > 0),
    earlier: before ? String(weekEndingWith(before)) : null,
    later: after ? String(after) : null,
  };
}
