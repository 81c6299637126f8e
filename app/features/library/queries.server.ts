import { z } from "zod";
import { summaryRow, toSummaries } from "#app/features/videos/rows.server.ts";
import { pageArguments, toPageBy, type Page, type PageRequest } from "#app/lib/paging.ts";
import { run, timestamp } from "#app/platform/queries.server.ts";
import type { Db } from "#app/platform/supabase.server.ts";
import { SHELF_NAMES, type ShelfName, type ShelvedVideo } from "./shelves.ts";

const VIDEOS_A_ROW = 8;

const shelvedRow = summaryRow.extend({ markedAt: timestamp, progress: z.number().nullable() });
const libraryRow = z.record(z.enum(SHELF_NAMES), shelvedRow.array());

async function toShelved(rows: z.infer<typeof shelvedRow>[]): Promise<ShelvedVideo[]> {
  const videos = await toSummaries(rows);
  return videos.map((video, index) => ({ ...video, progress: rows[index]?.progress ?? undefined }));
}

export async function listShelf(
  db: Db,
  shelf: ShelfName,
  page: PageRequest,
): Promise<Page<ShelvedVideo>> {
  const rows = await run(
    shelf === "purchased"
      ? db.rpc("list_purchased", pageArguments(page))
      : db.rpc("list_shelf", { shelf, ...pageArguments(page) }),
  );
  const { items, next } = toPageBy(
    ({ markedAt }) => markedAt,
    shelvedRow.array().parse(rows),
    page,
  );
  return { items: await toShelved(items), next };
}

/** The start of each shelf. */
export async function listShelves(db: Db): Promise<{ shelf: ShelfName; videos: ShelvedVideo[] }[]> {
  const library = libraryRow.parse(await run(db.rpc("get_library", { shelf_size: VIDEOS_A_ROW })));
  // All together, so that their thumbnails are signed in one call.
  const videos = await toShelved(SHELF_NAMES.flatMap((shelf) => library[shelf]));
  return SHELF_NAMES.map((shelf) => ({ shelf, videos: videos.splice(0, library[shelf].length) }));
}
