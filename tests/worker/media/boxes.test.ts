import * as fc from "fast-check";
import { expect, test } from "vitest";
import { readBoxes, readTrackIndex } from "#worker/media/boxes.ts";

const SEEDED = { seed: 1, numRuns: 200 };

function words(...values) {
  const bytes = Buffer.alloc(4 * values.length);
  values.forEach((value, index) => bytes.writeUInt32BE(value, 4 * index));
  return bytes;
}

const box = (type, body) => Buffer.concat([words(8 + body.length), Buffer.from(type), body]);

test("boxes come back as written, but for one that is cut off", () => {
  const boxes = fc.array(
    fc.record({
      type: fc.constantFrom("ftyp", "moov", "sidx", "mdat"),
      body: fc.uint8Array().map((bytes) => Buffer.from(bytes)),
    }),
    { minLength: 1 },
  );

  const property = fc.property(boxes, (written) => {
    const file = Buffer.concat(written.map(({ type, body }) => box(type, body)));

    expect(readBoxes(file)).toMatchObject(written);
    expect(readBoxes(file.subarray(0, -1))).toMatchObject(written.slice(0, -1));
  });
  return fc.assert(property, SEEDED);
});

test("a box whose length is less than its own header ends the reading", () => {
  const file = Buffer.concat([box("ftyp", words(1)), words(0), Buffer.from("mdat")]);

  expect(readBoxes(file).map(({ type }) => type)).toEqual(["ftyp"]);
});

test("both versions of a segment index give each segment's bytes and seconds", () => {
  const entries = fc.array(fc.tuple(fc.nat(), fc.nat()));

  const property = fc.property(fc.boolean(), fc.nat(), entries, (wide, gap, segments) => {
    const head = wide ? [1 << 24, 1, 90_000, 0, 0, 0, gap] : [0, 1, 90_000, 0, gap];
    const table = segments.flatMap(([bytes, ticks]) => [bytes, ticks, 0x8000_0000]);
    const file = box("sidx", words(...head, segments.length, ...table));

    expect(readTrackIndex(readBoxes(file)[0])).toEqual({
      firstSegmentOffset: file.length + gap,
      segments: segments.map(([bytes, ticks]) => [bytes, ticks / 90_000]),
    });
  });
  return fc.assert(property, SEEDED);
});
