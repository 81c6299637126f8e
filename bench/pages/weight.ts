import { gzipSync } from "node:zlib";
import type { Browser, Page, Response } from "@playwright/test";
import type { Figure } from "#bench/report.ts";
import { DESKTOP, PHONE, asNewVisitor, loadFully } from "#bench/browser.ts";

const gzippedKb = (content: Buffer | string): number => gzipSync(content).length / 1000;

async function scriptsOf(page: Page, url: string): Promise<[string, number][]> {
  const scripts: Response[] = [];
  page.context().on("response", (response) => {
    if (response.headers()["content-type"]?.includes("javascript")) scripts.push(response);
  });
  await loadFully(page, url);
  return Promise.all(scripts.map(async (script) => [script.url(), gzippedKb(await script.body())]));
}

/** Every script file that the page fetches at either size, early or late, each gzipped alone. */
export async function measureWeight(
  browser: Browser,
  { name, url, mostKb }: { name: string; url: string; mostKb: number },
): Promise<Figure> {
  const sizes = new Map([
    ...(await asNewVisitor(browser, PHONE, (page) => scriptsOf(page, url))),
    ...(await asNewVisitor(browser, DESKTOP, (page) => scriptsOf(page, url))),
  ]);
  const largest = [...sizes]
    .toSorted(([, a], [, b]) => b - a)
    .slice(0, 3)
    .map(([file, kb]) => `${file.replace(/^.*\/|-.{8}\.js$/g, "")} ${kb.toFixed(0)} kB`);

  return {
    name: `${name}, gzipped JavaScript`,
    value: [...sizes.values()].reduce((sum, kb) => sum + kb, 0),
    target: mostKb,
    unit: "kB",
    detail: `${sizes.size} files: ${largest.join(", ")} …`,
  };
}
