import { matchRoutes } from "@remix-run/react";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { narrowed } from "#server/narrow.ts";

const routes = Object.fromEntries(
  [
    { id: "root", path: "" },
    { id: "home", parentId: "root", index: true },
    { id: "name", parentId: "root", path: ":name" },
    { id: "rest", parentId: "root", path: "*" },
    { id: "frame", parentId: "root" },
    { id: "a", parentId: "frame", path: "a" },
    { id: "a.b", parentId: "a", path: "b" },
    { id: "a.id.c", parentId: "a", path: ":id/c" },
    { id: "b.c", parentId: "root", path: "b/c" },
    { id: "maybe", parentId: "root", path: "c/a?/b" },
  ].map((route) => [route.id, route]),
);
const routesFor = narrowed({ routes, assets: { routes } }, (build) => build.routes);

function treeOf(routes, parentId) {
  return Object.values(routes)
    .filter((route) => route.parentId === parentId)
    .map((route) => (route.index ? route : { ...route, children: treeOf(routes, route.id) }));
}

const matched = (routes, path) => matchRoutes(treeOf(routes), path)?.map(({ route }) => route.id);

test("the few routes match any path as all of them would", () => {
  const segment = fc.constantFrom("a", "b", "c", "A", "%61", "x", "", "a%2Fb", "%25");
  const path = fc.array(segment, { maxLength: 4 }).map((segments) => `/${segments.join("/")}`);

  return fc.assert(
    fc.property(path, (path) => {
      expect(matched(routesFor(path), path)).toEqual(matched(routes, path));
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test("routes under another path are left out, and the rest are gathered once", () => {
  expect(Object.keys(routesFor("/b/c"))).toEqual(["root", "home", "name", "rest", "frame", "b.c"]);
  expect(routesFor("/one")).toBe(routesFor("/another"));
});
