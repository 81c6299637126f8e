import { mkdirSync, mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { build } from "vite";
import { expect, test } from "vitest";
import { holdToSupportedBrowsers } from "#cli/compatibility/plugin.ts";
import { ESBUILD_TARGETS } from "#cli/compatibility/support.ts";

async function buildOf({ script = "", css = "", dependency = "" }) {
  using folder = mkdtempDisposableSync(join(tmpdir(), "marquee-compatibility-"));
  const files = {
    "main.js": `import "./main.css"; import "widget"; ${script}`,
    "main.css": css,
    "node_modules/widget/index.js": dependency,
    "node_modules/widget/package.json": "{}",
  };
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder.path, name)), { recursive: true });
    writeFileSync(join(folder.path, name), text);
  }
  const input = join(folder.path, "main.js");
  await build({
    root: folder.path,
    configFile: false,
    logLevel: "silent",
    plugins: [holdToSupportedBrowsers()],
    build: { write: false, target: ESBUILD_TARGETS, rollupOptions: { input } },
  });
}

test.for([
  [{ script: "alert(URL.parse(name))" }, /main\.js uses api\.URL\.parse_static.* safari 16\.4/],
  [{ script: "alert(/[a--b]/v)" }, /RegExp\.unicodeSets/],
  [{ script: "alert({ popover: 'auto' })" }, /global_attributes\.popover/],
  [{ script: "requestIdleCallback(alert)" }, /requestIdleCallback/],
  [{ dependency: "alert(Object.groupBy([], alert))" }, /widget uses .*Object\.groupBy/],
  [{ dependency: "document.body.showPopover()" }, /widget uses .*showPopover/],
  [{ css: "a { anchor-name: --a }" }, /CSS uses css\.properties\.anchor-name/],
  [{ css: "a { color: light-dark(red, var(--b)) }" }, /light-dark/],
  [{ css: "a:user-invalid { color: red }" }, /selectors\.user-invalid/],
  [{ css: "@media (scripting: none) { a { color: red } }" }, /media\.scripting/],
] as const)("the build refuses %o", async ([sources, cause]) => {
  await expect(buildOf(sources)).rejects.toThrow(cause);
});

test("the build takes what every supported browser has, and CSS that asks first", async () => {
  const sources = {
    script: "alert([name].toSorted(), AbortSignal.timeout(1))",
    css: "a:has(b) { height: 1dvh } @supports (anchor-name: --a) { a { anchor-name: --a } }",
  };

  await expect(buildOf(sources)).resolves.toBeUndefined();
});
