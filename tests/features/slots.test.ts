import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parseDaysOff, parseHours } from "#app/features/calls/hours.ts";
import { freeSlots, weekOf } from "#app/features/calls/slots.ts";
import { whenIs } from "#app/features/calls/when.ts";
import { clockTimeIn } from "#app/lib/zones.ts";

const MINUTE = 60_000;

const diary = (hours: string, changes = {}) => ({
  timeZone: "America/New_York",
  hours: Array(7).fill(hours).join("\n"),
  daysOff: "",
  minutes: 60,
  noticeHours: 0,
  bufferMinutes: 0,
  busy: [],
  ...changes,
});

/** As times in UTC, on that day there. */
function slotsOn(day: string, given, now = Date.parse(day) - 3 * 86_400_000) {
  const times = freeSlots(given, now).map((start) => new Date(start).toISOString());
  return times.filter((time) => time.startsWith(day)).map((time) => time.slice(11, 16));
}

test.for([
  ["America/New_York", "2027-11-06", "13:00", "2027-11-07", "14:00"],
  ["America/New_York", "2027-03-13", "14:00", "2027-03-14", "13:00"],
  ["Australia/Lord_Howe", "2027-04-02", "22:00", "2027-04-03", "22:30"],
  ["Asia/Kathmandu", "2027-11-06", "03:15", "2027-11-07", "03:15"],
])("09:00 in %s is still 09:00 there after %s", ([timeZone, before, early, after, late]) => {
  const nine = diary("9-10", { timeZone });

  expect([slotsOn(before, nine), slotsOn(after, nine)]).toEqual([[early], [late]]);
});

test("the hour that the clocks skip has no slot, and the one that they repeat has two", () => {
  const night = diary("1-4");

  expect(slotsOn("2027-03-14", night)).toEqual(["06:00", "07:00"]);
  expect(slotsOn("2027-11-07", night)).toEqual(["05:00", "06:00", "07:00", "08:00"]);
  const [{ slots }] = weekOf(
    freeSlots(night, Date.parse("2027-11-07T04:00Z")),
    night.timeZone,
  ).days;
  expect(slots.slice(0, 2).map(({ label }) => label.replace(/\s/g, " "))).toEqual([
    "1:00 AM EDT",
    "1:00 AM EST",
  ]);
});

test("days off, notice, buffers and other calls each take their slots", () => {
  const day = "2027-06-07";
  const on = (changes, now?) => slotsOn(day, diary("9-13", { timeZone: "UTC", ...changes }), now);
  const busy = [[Date.parse(`${day}T10:30Z`), Date.parse(`${day}T11:00Z`)]];

  expect(on({ daysOff: `2027-06-01 to ${day}` })).toEqual([]);
  expect(on({ noticeHours: 2 }, Date.parse(`${day}T08:30Z`))).toEqual(["11:00", "12:00"]);
  expect(on({ bufferMinutes: 30 })).toEqual(["09:00", "10:30", "12:00"]);
  expect(on({ busy })).toEqual(["09:00", "11:00", "12:00"]);
  expect(on({ hours: "\n9-10" })).toEqual([]);
});

test("in any two zones, slots lie within the hours, and paging shows each once", () => {
  const zone = fc.constantFrom(...Intl.supportedValuesOf("timeZone"));
  const now = fc.integer({ min: Date.parse("2027-01-01"), max: Date.parse("2028-01-01") });

  return fc.assert(
    fc.property(
      zone,
      zone,
      now,
      fc.integer({ min: 60, max: 240 }),
      (timeZone, fanZone, now, minutes) => {
        const slots = freeSlots(diary("8-13, 18:30-23", { timeZone, minutes }), now);
        const clock = (ms) => clockTimeIn(timeZone, new Date(ms).toISOString()).slice(11);
        for (const start of slots.filter((_, index) => index % 5 === 0)) {
          const [from, to] = [clock(start), clock(start + minutes * MINUTE)];
          expect((from >= "08:00" && to <= "13:00") || (from >= "18:30" && to <= "23:00")).toBe(
            true,
          );
        }

        const shown = [];
        for (let from = "0"; from;) {
          const { days, later } = weekOf(slots, fanZone, Number(from));
          shown.push(...days.flatMap((day) => day.slots.map(({ start }) => Date.parse(start))));
          from = later;
        }
        expect(shown).toEqual(slots);
      },
    ),
    { seed: 1, numRuns: 25 },
  );
});

test.for(["12-9", "9-12, 11-14", "9-25", "9:60-10", "nine", "9", "9am-5pm"])(
  "%j is no hours",
  (text) => {
    expect(parseHours(text)).toBeNull();
  },
);

test.for(["2027-02-30", "2027-03-02 to 2027-03-01", "25/12/2027"])("%j is no day off", (text) => {
  expect(parseDaysOff(text)).toBeNull();
});

test.for([
  ["2027-11-07T05:30Z", "2027-11-07T06:00Z", /1:30 AM EDT – .*1:00 AM EST$/],
  ["2027-11-07T05:00Z", "2027-11-07T06:00Z", /1:00 AM EDT – .*1:00 AM EST$/],
  ["2027-03-14T06:30Z", "2027-03-14T07:00Z", /1:30 AM EST – .*3:00 AM EDT$/],
])(
  "a call from %s, during which the clocks change, names both zones",
  ([startsAt, endsAt, shown]) => {
    expect(whenIs({ startsAt, endsAt, timeZone: "America/New_York" })).toMatch(shown);
  },
);
