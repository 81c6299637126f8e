import * as fc from "fast-check";
import { expect, test } from "vitest";
import { usernameStem } from "#app/features/auth/username.ts";

test.for([
  ["Jörn O'Neil", "jornoneil"],
  ["Ａｎｎ ２", "ann2"],
  ["小明", "user"],
  ["🎬 Films", "films"],
])("%s asks for the username %s", ([name, stem]) => {
  expect(usernameStem(name)).toBe(stem);
});

test("any name gives a stem that leaves room for six digits", () => {
  const fits = fc.property(fc.string({ unit: "grapheme", size: "large" }), (name) => {
    expect(usernameStem(name)).toMatch(/^[a-z0-9]{1,24}$/);
  });

  return fc.assert(fits, { seed: 1 });
});
