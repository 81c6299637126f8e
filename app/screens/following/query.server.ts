import { z } from "zod";
import { filterAt, type Filter } from "#app/features/videos/filter.ts";
import { onAirRow, type OnAir } from "#app/features/videos/on-air.server.ts";
import { VIDEOS_A_PAGE } from "#app/features/videos/queries.server.ts";
import { placedRow, toVideoPage } from "#app/features/videos/rows.server.ts";
import type { VideoSummary } from "#app/features/videos/video.ts";
import { pageAt, rankArguments, type Page } from "#app/lib/paging.ts";
import { run } from "#app/platform/queries.server.ts";
import type { Db } from "#app/platform/supabase.server.ts";

/** Parses `get_following`. */
const followingRow = z.object({ live: onAirRow.array(), videos: placedRow.array() });

export interface FollowingData {
  filter: Filter;
  /** Empty after the first page. */
  live: OnAir[];
  videos: Page<VideoSummary>;
}

export async function loadFollowing(db: Db, url: string): Promise<FollowingData> {
  const [page, filter] = [pageAt(url, VIDEOS_A_PAGE), filterAt(url)];
  const { live, videos } = followingRow.parse(
    await run(db.rpc("get_following", { ...rankArguments(page), ...filter })),
  );
  return { filter, live, videos: await toVideoPage(videos, page) };
}
