import { personRow, type Person } from "#app/features/auth/person.server.ts";
import { countedSearch, type Search } from "#app/features/profiles/search.server.ts";
import { VIDEOS_A_PAGE } from "#app/features/videos/queries.server.ts";
import { toVideoPage } from "#app/features/videos/rows.server.ts";
import { pageAt, rankArguments } from "#app/lib/paging.ts";
import { ok } from "#app/lib/result.ts";
import { run } from "#app/platform/queries.server.ts";
import { trendingRow, type Trending } from "./queries.server.ts";

export interface Found extends Trending {
  people: Person[];
}

const foundRow = trendingRow.extend({ people: personRow.array() });

const NOTHING: Found = { people: [], topics: [], videos: { items: [], next: null } };

/**
 * The listed videos, topics and people that a page's `?query=` asks for, each best match first.
 * Only the videos are paged.
 */
export async function searchEverythingAt(
  url: string,
  peopleWanted: number,
  clientAddress: string,
): Promise<Search<Found>> {
  const typed = new URL(url).searchParams.get("query") ?? "";
  if (!typed.trim()) return { query: typed, found: ok(NOTHING) };

  const page = pageAt(url, VIDEOS_A_PAGE);
  const found = await countedSearch(typed, clientAddress, async (db, query) => {
    const asked = { query, people_size: peopleWanted, ...rankArguments(page) };
    const row = foundRow.parse(await run(db.rpc("search_everything", asked)));
    return { ...row, videos: await toVideoPage(row.videos, page) };
  });
  return { query: typed, found };
}
