import { requireViewer } from "#app/features/auth/viewer.server.ts";
import { csvByDay, csvByVideo } from "#app/features/stats/csv.server.ts";
import { findDailyStats } from "#app/features/stats/queries.server.ts";
import { scopeAt } from "#app/features/stats/stats.ts";
import { NOT_FOUND } from "#app/features/videos/video.ts";
import { endpoint } from "#app/platform/api.server.ts";
import { csvDownload } from "#app/platform/csv.server.ts";
import { orNotFound } from "#app/platform/responses.server.ts";

export const loader = endpoint("GET", async (args) => {
  const { db } = await requireViewer(args);
  const scope = scopeAt(args.request.url);
  const by = new URL(args.request.url).searchParams.get("by") === "video" ? "video" : "day";

  const csv =
    by === "video"
      ? await csvByVideo(db, scope.days)
      : csvByDay(orNotFound(await findDailyStats(db, scope), NOT_FOUND));
  return csvDownload(`stats-by-${by}-${scope.days}-days`, csv);
});
export const action = loader;
