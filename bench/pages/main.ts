import { startProduct } from "#bench/product.ts";
import type { Figure } from "#bench/report.ts";
import { launchBrowser } from "#bench/browser.ts";
import { addContent } from "./content.ts";
import { measureFirstFrame, measureScriptsNeeded } from "./first-frame.ts";
import { measureLayoutShift } from "./layout-shift.ts";
import { measureWeight } from "./weight.ts";

export async function* measurePages(signal: AbortSignal): AsyncIterable<Figure> {
  await using product = await startProduct();
  const video = await addContent(product, signal);
  await using browser = await launchBrowser();
  signal.addEventListener("abort", () => void browser.close());

  const home = { name: "Home", url: product.settings.SITE_URL, mostKb: 120 };
  const watch = { name: "Watch page", url: video.watchUrl, mostKb: 290 };

  yield await measureWeight(browser, home);
  const weight = await measureWeight(browser, watch);
  yield weight;
  yield await measureScriptsNeeded(browser, watch.url, weight.value);
  yield await measureFirstFrame(browser, video, signal);
  yield* measureLayoutShift(browser, home);
  yield* measureLayoutShift(browser, watch);
}
