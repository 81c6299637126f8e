import { hashOfWatcher, type Watcher } from "#app/features/videos/watchers.server.ts";
import { networkOf } from "#app/lib/addresses.ts";
import { ok, type Result } from "#app/lib/result.ts";
import { run } from "#app/platform/queries.server.ts";
import { countAttempt } from "#app/platform/rate-limits.server.ts";
import { keyedHash } from "#app/platform/secrets.server.ts";
import { adminDb } from "#app/platform/supabase.server.ts";

/** The value tells whether it counted: once an hour for each viewer, and never for the creator. */
export async function recordView(videoId: string, watcher: Watcher): Promise<Result<boolean>> {
  const allowed = await countAttempt("view", watcher.clientAddress);
  if (!allowed.ok) return allowed;

  const viewer_hash = hashOfWatcher(videoId, watcher);
  const view = { video_id: videoId, viewer_hash, viewer_id: watcher.profileId };
  return ok(await run(adminDb().rpc("record_view", view)));
}

/** The value is how many of the seconds counted: no more than could have been played. */
export async function recordWatchTime(
  videoId: string,
  seconds: number,
  watcher: Omit<Watcher, "userAgent">,
): Promise<Result<number>> {
  const allowed = await countAttempt("watch", watcher.clientAddress);
  if (!allowed.ok) return allowed;

  // Not the browser's name, which a client could change for each report.
  const who = watcher.profileId ?? networkOf(watcher.clientAddress);
  const viewer_hash = keyedHash("watch time", `${videoId.toLowerCase()} ${who}`);
  const report = { video_id: videoId, viewer_hash, seconds, viewer_id: watcher.profileId };
  return ok(await run(adminDb().rpc("record_watch_time", report)));
}
