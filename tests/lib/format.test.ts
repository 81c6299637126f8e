import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parseClock } from "#app/lib/clock.ts";
import { formatAge, formatBytes, formatClock, formatCount } from "#app/lib/format.ts";

test.for([
  [0, "0 views"],
  [1, "1 view"],
  [1299, "1.2K views"],
  [999_999, "999K views"],
])("%i is counted as %s, never rounded up", ([count, text]) => {
  expect(formatCount(count, "view")).toBe(text);
});

test.for([
  [7, "0:07"],
  [59.6, "0:59"],
  [3723, "1:02:03"],
])("%d seconds show as %s", ([seconds, text]) => {
  expect(formatClock(seconds)).toBe(text);
});

test.for([
  [0, "0 B"],
  [1536, "1.5 KiB"],
  [10 * 2 ** 30, "10 GiB"],
])("%i bytes show as %s", ([bytes, text]) => {
  expect(formatBytes(bytes)).toBe(text);
});

test.for([
  [-5, "just now"],
  [59, "just now"],
  [60, "1 minute ago"],
  [3 * 86_400, "3 days ago"],
  [400 * 86_400, "1 year ago"],
])("an age of %i seconds shows as %s", ([seconds, text]) => {
  expect(formatAge(new Date(0).toISOString(), seconds * 1000)).toBe(text);
});

test.for([
  ["90", 90],
  ["1:30.5", 90.5],
  ["1h2m3s", 3723],
  ["", null],
  ["-1", null],
  ["1:2:3:4", null],
])("the time %j is %s seconds", ([text, seconds]) => {
  expect(parseClock(text)).toBe(seconds);
});

test("any time that is shown can be typed back", () => {
  const roundTrips = fc.property(fc.nat(24 * 3600), (seconds) => {
    expect(parseClock(formatClock(seconds))).toBe(seconds);
  });

  return fc.assert(roundTrips, { seed: 1 });
});
