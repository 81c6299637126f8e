import { startProduct } from "#bench/product.ts";
import type { Figure } from "#bench/report.ts";
import { ensureProgram } from "#cli/setup/ensure-program.mjs";
import { MEDIAMTX } from "#cli/setup/programs.mjs";
import { measureCrowd, measureCrowdAlone } from "./crowd.ts";
import { measureDelay } from "./delay.ts";

export async function* measureLive(signal: AbortSignal): AsyncIterable<Figure> {
  await ensureProgram(MEDIAMTX);
  yield await measureCrowdAlone(signal);
  await using product = await startProduct();
  yield await measureCrowd(product, signal);
  yield* measureDelay(product, signal);
}
