import { z } from "zod";
import { comingSoonRow, type ComingSoon } from "#app/features/discover/queries.server.ts";
import { creatorRow, type Creator } from "#app/features/profiles/creators.server.ts";
import type { Filter } from "#app/features/videos/filter.ts";
import { onAirRow, type OnAir } from "#app/features/videos/on-air.server.ts";
import { summaryRow, toSummaries } from "#app/features/videos/rows.server.ts";
import type { VideoSummary } from "#app/features/videos/video.ts";
import { run } from "#app/platform/queries.server.ts";
import type { Db } from "#app/platform/supabase.server.ts";

const VIDEOS_ON_HOME = 6;

/** Parses `get_home`. */
const homeRow = z.object({
  videos: summaryRow.array(),
  comingSoon: comingSoonRow.array(),
  live: onAirRow.array(),
  popular: creatorRow.array(),
});

export interface HomeData {
  filter: Filter;
  videos: VideoSummary[];
  comingSoon: ComingSoon[];
  live: OnAir[];
  popular: Creator[];
}

export async function loadHome(db: Db, filter: Filter): Promise<HomeData> {
  const row = homeRow.parse(
    await run(db.rpc("get_home", { page_size: VIDEOS_ON_HOME, ...filter })),
  );
  return { ...row, filter, videos: await toSummaries(row.videos) };
}
