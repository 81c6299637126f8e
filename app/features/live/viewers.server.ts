import { hashOfWatcher, type Watcher } from "#app/features/videos/watchers.server.ts";
import { networkOf } from "#app/lib/addresses.ts";
import { done, type Result } from "#app/lib/result.ts";
import { run } from "#app/platform/queries.server.ts";
import { countAttempt } from "#app/platform/rate-limits.server.ts";
import { adminDb } from "#app/platform/supabase.server.ts";

/** A player says this every few seconds for as long as it plays. */
export async function countViewer(videoId: string, watcher: Watcher): Promise<Result> {
  const allowed = await countAttempt("watch", watcher.clientAddress);
  if (!allowed.ok) return allowed;

  const source = { ...watcher, clientAddress: networkOf(watcher.clientAddress), userAgent: null };
  const viewer = {
    viewer_hash: hashOfWatcher(videoId, watcher),
    source_hash: hashOfWatcher(videoId, source),
    viewer_id: watcher.profileId,
  };
  await run(adminDb().rpc("count_stream_viewer", { video: videoId, ...viewer }));
  return done;
}
