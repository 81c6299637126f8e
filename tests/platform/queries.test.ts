import * as fc from "fast-check";
import { expect, test } from "vitest";
import { timestamp } from "#app/platform/queries.server.ts";

test("a time from the database is printed as a Date would print it", async () => {
  const day = fc.date({ min: new Date(0), max: new Date("9999-01-01"), noInvalidDate: true });
  const fraction = fc.stringMatching(/^(\.\d{1,6})?$/);
  const zone = fc.constantFrom("+00:00", "+05:30", "-08:00", "Z");

  await fc.assert(
    fc.property(day, fc.tuple(fraction, zone), (date, rest) => {
      const time = date.toISOString().slice(0, 19) + rest.join("");
      expect(timestamp.parse(time)).toBe(new Date(time).toISOString());
    }),
    { seed: 1, numRuns: 500 },
  );
});
