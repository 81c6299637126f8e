// What the browsers in package.json's `browserslist` can do, by MDN's data.
import compatibility from "@mdn/browser-compat-data/forLegacyNode";
import type { BrowserName, Identifier, SimpleSupportStatement } from "@mdn/browser-compat-data";
import browserslist from "browserslist";

const MDN_NAMES: Record<string, BrowserName> = { ios_saf: "safari_ios" };

function compareVersions(one: string, other: string): number {
  return one.localeCompare(other, "en", { numeric: true });
}

/** The oldest supported version of each browser. Browserslist gives the newest first. */
const OLDEST = new Map(
  browserslist().map((entry) => {
    const [name = "", version = ""] = entry.split(/[ -]/);
    return [name, version];
  }),
);

export const ESBUILD_TARGETS = [...OLDEST].map(
  ([name, version]) => name.replace("ios_saf", "ios") + version,
);

/** A prefixed form counts, since Tailwind adds the prefixes. */
function covers(support: SimpleSupportStatement, version: string): boolean {
  const { version_added: added, version_removed: removed, flags } = support;
  if (!added || added === "preview" || flags || support.alternative_name) return false;
  const isStillThere = !removed || compareVersions(removed, version) > 0;
  return isStillThere && compareVersions(added.replace("≤", ""), version) <= 0;
}

/** An entry of MDN's data, by a path such as `css.properties.color`. */
export function featureAt(path: string): Identifier | undefined {
  const step = (within: Identifier | undefined, name: string) =>
    within && Object.hasOwn(within, name) ? within[name] : undefined;
  return path.split(".").reduce(step, compatibility as unknown as Identifier);
}

/** The supported browsers that lack a feature. None lacks one that MDN does not know. */
export function browsersLacking(path: string): string[] {
  const support = featureAt(path)?.__compat?.support;
  if (!support) return [];
  return [...OLDEST]
    .filter(([name, version]) => {
      const statements = [support[MDN_NAMES[name] ?? (name as BrowserName)] ?? []].flat();
      return !statements.some((statement) => covers(statement, version));
    })
    .map((browser) => browser.join(" "));
}
