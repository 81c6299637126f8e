import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parseCursor, toPage } from "#app/lib/paging.ts";

const ID = "00000000-0000-4000-8000-000000000000";

test("a page's cursor names its last item", () => {
  const date = fc.date({ min: new Date(0), max: new Date("2200-01-01"), noInvalidDate: true });
  const row = fc.record({ id: fc.uuid(), createdAt: date.map((time) => time.toISOString()) });
  const namesLast = fc.property(row, row, (last, extra) => {
    const { items, next } = toPage([last, extra], { size: 1 });
    expect(items).toEqual([last]);
    expect(parseCursor(next)).toEqual({ place: Date.parse(last.createdAt), id: last.id });
  });

  return fc.assert(namesLast, { seed: 1 });
});

test("a page with no row to spare is the last", () => {
  expect(toPage([{ id: ID, createdAt: "2026-01-01" }], { size: 1 }).next).toBeNull();
});

test.for([null, "", "1_", `_${ID}`, `-1_${ID}`, `${"9".repeat(20)}_${ID}`, `1_${ID}\n`])(
  "%j is not a cursor",
  (cursor) => {
    expect(parseCursor(cursor)).toBeUndefined();
  },
);
