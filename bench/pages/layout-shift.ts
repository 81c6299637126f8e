import type { Browser, Page } from "@playwright/test";
import type { Figure } from "#bench/report.ts";
import { DESKTOP, PHONE, asNewVisitor, loadFully } from "#bench/browser.ts";

const TARGET = 0.02;
const SCREENS = { phone: PHONE, desktop: DESKTOP };
/** On loopback, fonts and pictures can come before the first paint, and so hide their shifts. */
const SLOW_LINK = { latency: 100, downloadThroughput: 10e6 / 8, uploadThroughput: 1e6 / 8 };

/** The sum of all shifts, which is never less than the worst burst that browsers report as CLS. */
async function shiftOf(page: Page, url: string): Promise<number> {
  await loadFully(page, url);
  return page.evaluate(() => {
    const observer = new PerformanceObserver(() => undefined);
    observer.observe({ type: "layout-shift", buffered: true });
    const shifts = observer.takeRecords() as (PerformanceEntry & { value: number })[];
    return shifts.reduce((sum, { value }) => sum + value, 0);
  });
}

async function slowShiftOf(page: Page, url: string): Promise<number> {
  const session = await page.context().newCDPSession(page);
  await session.send("Network.enable");
  await session.send("Network.emulateNetworkConditions", { offline: false, ...SLOW_LINK });
  return shiftOf(page, url);
}

export async function* measureLayoutShift(
  browser: Browser,
  { name, url }: { name: string; url: string },
): AsyncIterable<Figure> {
  for (const [screen, options] of Object.entries(SCREENS)) {
    const fast = await asNewVisitor(browser, options, (page) => shiftOf(page, url));
    const slow = await asNewVisitor(browser, options, (page) => slowShiftOf(page, url));
    yield {
      name: `${name}, layout shift, ${screen}`,
      value: Math.max(fast, slow),
      target: TARGET,
      unit: "",
      detail: `${fast.toFixed(4)} on loopback, ${slow.toFixed(4)} at 10 Mbit/s and 100 ms`,
    };
  }
}
