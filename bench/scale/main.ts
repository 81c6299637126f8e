import { type Product, startProduct } from "#bench/product.ts";
import type { Figure } from "#bench/report.ts";
import { secondsFor } from "#bench/timing.ts";
import { logIn } from "#bench/users.ts";
import { callerOf, type Site } from "./caller.ts";
import { cacheFiles } from "./file-cache.ts";
import { race, warmUp } from "./load.ts";
import { growthOf, type Outcome, tableOf } from "./outcome.ts";
import { listScenarios } from "./scenarios.ts";
import { seed } from "./seed/seed.ts";
import { type Size, sizeOf } from "./seed/size.ts";

const SMALL = sizeOf(10_000);
const LARGE = sizeOf(1_000_000);
/** Node compiles the code that all requests share only after it has run this often. */
const FIRST_CALLS = 1000;

async function fill(product: Product, size: Size, signal: AbortSignal): Promise<Site> {
  const { sql, settings, user } = product;
  const cutShort = () => void sql.end({ timeout: 0 });
  signal.addEventListener("abort", cutShort);
  const seconds = await secondsFor(() => seed(sql, size, user.id));
  signal.removeEventListener("abort", cutShort);

  console.log(`Seeded ${size.videos.toLocaleString("en")} videos in ${seconds.toFixed(0)} s.`);
  return { product, cookie: await logIn(settings, user) };
}

export async function* measureScale(signal: AbortSignal): AsyncIterable<Figure> {
  await using smallProduct = await startProduct();
  await using largeProduct = await startProduct();
  const smallSite = await fill(smallProduct, SMALL, signal);
  const largeSite = await fill(largeProduct, LARGE, signal);

  const outcomes: Outcome[] = [];
  for (const scenario of listScenarios(SMALL)) {
    const small = await callerOf(smallSite, scenario);
    const large = await callerOf(largeSite, scenario);
    if (outcomes.length === 0) {
      for (const call of [small, large]) await warmUp(call, FIRST_CALLS);
    }
    await cacheFiles(largeProduct);
    const outcome = { scenario, ...(await race({ small, large }, signal)) };
    outcomes.push(outcome);
    yield growthOf(outcome);
  }
  console.log(
    `\nEach cell has requests a second, then p50 and p95 in ms.\n\n${tableOf(outcomes)}\n`,
  );
}
