import * as fc from "fast-check";
import { expect, test } from "vitest";
import { isLoopback, localPath, networkOf } from "#app/lib/addresses.ts";

test.for([
  ["localhost", true],
  ["127.8.0.1", true],
  ["[::1]", true],
  ["0.0.0.0", false],
  ["127.0.0.1.example", false],
  ["localhost.example", false],
])("%s is loopback: %s", ([hostname, expected]) => {
  expect(isLoopback(hostname)).toBe(expected);
});

test("a path on this site is kept with its query and hash", () => {
  expect(localPath("/content?id=1#comments", "/")).toBe("/content?id=1#comments");
});

test("no target leads off the site", () => {
  const unit = fc.constantFrom(..."/\\.\t\n @:?#a", "..", "%2e", "%2f", "http:");
  const staysHere = fc.property(fc.string({ unit }), (rest) => {
    expect(new URL(localPath(`/${rest}`, "/"), "https://site.example").host).toBe("site.example");
  });

  return fc.assert(staysHere, { seed: 1, numRuns: 2000 });
});

test.for([
  ["192.0.2.1", "192.0.2.1"],
  ["::ffff:192.0.2.1", "::ffff:192.0.2.1"],
  ["2001:DB8:0:01:a:b:c:d", "2001:db8:0:1"],
  ["2001:db8::1", "2001:db8:0:0"],
  ["2001::1:a:b:c:d", "2001:0:0:1"],
  ["::1", "0:0:0:0"],
])("the network of %s is %s", ([address, network]) => {
  expect(networkOf(address)).toBe(network);
});
