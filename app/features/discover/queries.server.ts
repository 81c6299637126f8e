import { z } from "zod";
import { personRow } from "#app/features/auth/person.server.ts";
import { creatorRow, type Creator } from "#app/features/profiles/creators.server.ts";
import type { Filter } from "#app/features/videos/filter.ts";
import { onAirRow, type OnAir } from "#app/features/videos/on-air.server.ts";
import {
  placedRow,
  summaryRow,
  toSummaries,
  toVideoPage,
} from "#app/features/videos/rows.server.ts";
import type { VideoSummary } from "#app/features/videos/video.ts";
import { rankArguments, toPageBy, type Page, type PageRequest } from "#app/lib/paging.ts";
import { run, timestamp } from "#app/platform/queries.server.ts";
import type { Db } from "#app/platform/supabase.server.ts";

const VIDEOS_ON_HOME = 6;

/** Parses an item of `list_coming_soon`. */
const comingSoonRow = z.object({
  id: z.string(),
  place: z.number(),
  publishAt: timestamp,
  creator: personRow,
});

export type ComingSoon = z.infer<typeof comingSoonRow>;

const homeRow = z.object({
  videos: summaryRow.array(),
  comingSoon: comingSoonRow.array(),
  live: onAirRow.array(),
  popular: creatorRow.array(),
});

interface Home {
  videos: VideoSummary[];
  comingSoon: ComingSoon[];
  live: OnAir[];
  popular: Creator[];
}

export async function loadHome(db: Db, filter: Filter): Promise<Home> {
  const row = homeRow.parse(
    await run(db.rpc("get_home", { page_size: VIDEOS_ON_HOME, ...filter })),
  );
  return { ...row, videos: await toSummaries(row.videos) };
}

const followingRow = z.object({ live: onAirRow.array(), videos: placedRow.array() });

/** Streams are on its first page only. */
export async function loadFollowing(
  db: Db,
  page: PageRequest,
  filter: Filter,
): Promise<{ live: OnAir[]; videos: Page<VideoSummary> }> {
  const { live, videos } = followingRow.parse(
    await run(db.rpc("get_following", { ...rankArguments(page), ...filter })),
  );
  return { live, videos: await toVideoPage(videos, page) };
}

export async function listComingSoon(db: Db, page: PageRequest): Promise<Page<ComingSoon>> {
  const rows = await run(db.rpc("list_coming_soon", rankArguments(page)));
  return toPageBy(({ place }) => place, comingSoonRow.array().parse(rows), page);
}

export const trendingRow = z.object({ videos: placedRow.array(), topics: z.string().array() });

export interface Trending {
  videos: Page<VideoSummary>;
  topics: string[];
}

export async function loadTrending(db: Db, page: PageRequest): Promise<Trending> {
  const { videos, topics } = trendingRow.parse(
    await run(db.rpc("get_trending", rankArguments(page))),
  );
  return { topics, videos: await toVideoPage(videos, page) };
}
