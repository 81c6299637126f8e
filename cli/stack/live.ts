import { isLoopback } from "#app/lib/addresses.ts";
import type { Settings } from "#app/platform/settings.server.ts";
import { type Environment, isTurnedOn } from "#cli/environment.ts";
import { Failure } from "#cli/failure.mjs";
import { ensureProgram } from "#cli/setup/ensure-program.mjs";
import { MEDIAMTX } from "#cli/setup/programs.mjs";

/** Whether to run MediaMTX here. Where it cannot be had, all else still runs. */
export async function offerMediamtx(given: Environment, settings: Settings): Promise<boolean> {
  // On loopback it would be of no use to a site's other users.
  const isLocal = isLoopback(new URL(settings.SITE_URL).hostname);
  if (!isTurnedOn("LIVE", given) || settings.MEDIAMTX_SECRET || !isLocal) return false;
  try {
    await ensureProgram(MEDIAMTX);
    return true;
  } catch (failure) {
    if (!(failure instanceof Failure)) throw failure;
    console.log(`Live streams are off. ${failure.message}`);
    return false;
  }
}
