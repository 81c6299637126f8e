import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { matchRoutes } from "@remix-run/react";
import { ensureBuild } from "#cli/build.ts";

const buildDir = process.env.BUILD_DIR ?? (await ensureBuild());
const build = await import(pathToFileURL(resolve(buildDir, "server/index.js")).href);
const manifest = Object.values(build.routes);

const childrenOf = (parent?: string) =>
  manifest
    .filter(({ parentId }) => parentId === parent)
    .map(({ id, path, index }) => ({ id, path, index, children: childrenOf(id) }));
const tree = childrenOf(undefined);

/** The routes in the built site's manifest, so that a test can notice one that it leaves out. */
export const ROUTES = manifest
  .filter(({ id }) => id !== "root")
  .map(({ id, path, module: { default: Page, loader, action } }) => ({
    id,
    path,
    isPage: Boolean(Page),
    hasLoader: Boolean(loader),
    hasAction: Boolean(action),
    /** One function answers every method, and refuses all but its own. */
    hasOneHandler: Boolean(loader) && loader === action,
  }));

/** The ids of the routes that Remix matches to an address, from the root inwards. */
export function routesAt(address: string): string[] {
  const matches = matchRoutes(tree, new URL(address, "http://site").pathname) ?? [];
  return matches.map(({ route }) => route.id);
}

/** The ids of those routes that none of the addresses reaches. */
export function unreached(routes: typeof ROUTES, addresses: string[]) {
  const reached = new Set(addresses.flatMap(routesAt));
  return routes.map(({ id }) => id).filter((id) => !reached.has(id));
}
