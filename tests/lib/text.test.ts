import * as fc from "fast-check";
import { expect, test } from "vitest";
import { requiredText } from "#app/lib/fields.ts";
import { languageName } from "#app/lib/languages.ts";
import { initialOf, toName, truncate } from "#app/lib/text.ts";

const FAMILY = "👩‍👩‍👧";

test.for([
  [" ann", "A"],
  ["小明", "小"],
  [`${FAMILY} Family`, FAMILY],
  ["", "U"],
])("the initial of %j is %s", ([name, initial]) => {
  expect(initialOf(name)).toBe(initial);
});

test.for([
  [2, "ab"],
  [FAMILY.length + 1, "ab"],
  [FAMILY.length + 2, `ab${FAMILY}`],
  [100, `ab${FAMILY}c`],
])("truncating to %i units cuts no character in two", ([max, kept]) => {
  expect(truncate(`ab${FAMILY}c`, max)).toBe(kept);
});

test("any text makes a name that its field accepts unchanged", () => {
  const field = requiredText({ label: "Name", max: 8 });
  const unit = fc.constantFrom(..." a\0\r\n\u0085\u2003", FAMILY, "\ud800");
  const fits = fc.property(fc.string({ unit }), (text) => {
    const name = toName(text, 8, "Untitled");
    expect(field.parse(name)).toBe(name);
  });

  return fc.assert(fits, { seed: 1, numRuns: 500 });
});

test.for([
  [" a\r\nb\rc ", "a\nb\nc"],
  ["a\u0085b", "a\nb"],
  ["a\ud800", "a\ufffd"],
])("the text %j is stored as %j", ([typed, stored]) => {
  expect(requiredText({ label: "Title", max: 10 }).parse(typed)).toBe(stored);
});

test.for([
  ["fr", "French"],
  ["not a tag", "not a tag"],
])("the language %s is named %s", ([tag, name]) => {
  expect(languageName(tag)).toBe(name);
});
