import { chromium, type Browser, type BrowserContextOptions, type Page } from "@playwright/test";

export const PHONE = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

export async function launchBrowser(): Promise<Browser> {
  // Not before, since it looks for a Chromium that may only just have been installed.
  const { default: tests } = await import("../playwright.config.ts");
  return chromium.launch({ ...tests.use?.launchOptions, handleSIGINT: false });
}

/** A tab with no cookies and an empty cache. */
export async function asNewVisitor<Value>(
  browser: Browser,
  options: BrowserContextOptions,
  visit: (page: Page) => Promise<Value>,
): Promise<Value> {
  await using context = await browser.newContext(options);
  return await visit(await context.newPage());
}

/** Waits for all that a page does unasked: React takes it over, and a player moves to HLS. */
export async function loadFully(page: Page, url: string): Promise<void> {
  const response = await page.goto(url);
  if (!response?.ok()) throw new Error(`${url} answered ${response?.status()}`);

  await page.waitForFunction(() => {
    const isHydrated = Object.keys(document.body).some((key) => key.startsWith("__reactFiber"));
    const video = document.querySelector("video");
    return isHydrated && (!video || (video.currentSrc.startsWith("blob:") && video.readyState > 2));
  });
  // For whatever waits on a timer or an idle moment.
  await page.waitForTimeout(2000);
}
