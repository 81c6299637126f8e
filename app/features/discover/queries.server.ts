import { z } from "zod";
import { personRow } from "#app/features/auth/person.server.ts";
import { placedRow, toVideoPage } from "#app/features/videos/rows.server.ts";
import type { VideoSummary } from "#app/features/videos/video.ts";
import { rankArguments, toPageBy, type Page, type PageRequest } from "#app/lib/paging.ts";
import { run, timestamp } from "#app/platform/queries.server.ts";
import type { Db } from "#app/platform/supabase.server.ts";

/** Parses an item of `list_coming_soon`. */
export const comingSoonRow = z.object({
  id: z.string(),
  place: z.number(),
  publishAt: timestamp,
  creator: personRow,
});

export type ComingSoon = z.infer<typeof comingSoonRow>;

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
