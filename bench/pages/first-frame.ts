import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Browser, Page } from "@playwright/test";
import { askUntil } from "#app/lib/wait.ts";
import { formatSeconds, ratio, type Figure } from "#bench/report.ts";
import { percentile } from "#bench/timing.ts";
import { DESKTOP, asNewVisitor } from "#bench/browser.ts";

const WARM_UP_ROUNDS = 3;
const ROUNDS = 21;
/** Opening this window, and closing the last, keeps the browser busy for a while. */
const SETTLE_MS = 700;
const TARGET = 2;
const PATIENCE_SECONDS = 10;

/** Runs in the page, before its HTML is read. */
function markFirstFrame(): void {
  new MutationObserver((_, observer) => {
    const video = document.querySelector("video");
    if (!video) return;
    observer.disconnect();
    video.requestVideoFrameCallback((_, { presentationTime }) =>
      performance.mark("first frame", { startTime: presentationTime }),
    );
  }).observe(document, { childList: true, subtree: true });
}

/** By the browser's own clock, from the start of the navigation. */
async function secondsToFirstFrame(page: Page, url: string): Promise<number> {
  await page.addInitScript(markFirstFrame);
  await page.waitForTimeout(SETTLE_MS);
  await page.goto(url);
  const mark = await page.waitForFunction(
    () => performance.getEntriesByName("first frame")[0]?.startTime,
  );
  return Number(await mark.jsonValue()) / 1000;
}

/** The bare page has the browser's controls, as ours does. One without them is timed too. */
export async function measureFirstFrame(
  browser: Browser,
  { watchUrl, fileUrl }: { watchUrl: string; fileUrl: string },
  signal: AbortSignal,
): Promise<Figure> {
  await using server = createServer(({ url }, response) => {
    const controls = url === "/controls" ? "controls" : "";
    response.setHeader("Content-Type", "text/html");
    response.end(`<!DOCTYPE html><video src="${fileUrl}" autoplay muted ${controls}></video>`);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const bareUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  // They take turns, so that other load falls on all alike.
  const pages = [watchUrl, `${bareUrl}/controls`, bareUrl].map((url) => ({
    url,
    times: [] as number[],
  }));
  for (let round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++) {
    signal.throwIfAborted();
    for (const { url, times } of pages) {
      times.push(await asNewVisitor(browser, DESKTOP, (page) => secondsToFirstFrame(page, url)));
    }
  }

  const [ours = NaN, bare = NaN, barest = NaN] = pages.map(({ times }) =>
    percentile(times.slice(WARM_UP_ROUNDS), 50),
  );
  const figure = ratio("First frame, median", { ours, bare }, TARGET);
  return { ...figure, detail: `${figure.detail}, or ${formatSeconds(barest)} with no controls` };
}

/** None of the page's JavaScript is needed if it plays with JavaScript off. Else all counts. */
export async function measureScriptsNeeded(
  browser: Browser,
  watchUrl: string,
  allKb: number,
): Promise<Figure> {
  const frames = await asNewVisitor(browser, { javaScriptEnabled: false }, async (page) => {
    await page.goto(watchUrl);
    const countFrames = () =>
      page.evaluate(
        () => document.querySelector("video")?.getVideoPlaybackQuality().totalVideoFrames,
      );
    return (await askUntil(countFrames, Boolean, PATIENCE_SECONDS)) ?? 0;
  });
  return {
    name: "First frame, JavaScript needed",
    value: frames > 0 ? 0 : allKb,
    target: 0,
    unit: "kB",
    detail: `${frames} frames decoded with JavaScript off`,
  };
}
