// A creator's own library. What is not theirs is passed over, as if it did not exist.
import { pageArguments, pageAt, toPage, type Page, type PageRequest } from "#app/lib/paging.ts";
import { ok, refuse, type Result } from "#app/lib/result.ts";
import { attempt, run } from "#app/platform/queries.server.ts";
import type { Db } from "#app/platform/supabase.server.ts";
import { spareBuyers } from "./audience.server.ts";
import { LIBRARY_PAGE_SIZE, librarySearchSchema } from "./library.ts";
import { summaryRow, toSummaries } from "./rows.server.ts";
import { NOT_FOUND, type VideoSummary, type Visibility } from "./video.ts";

export async function listOwnVideos(
  db: Db,
  page: PageRequest,
  query = "",
): Promise<Page<VideoSummary>> {
  const rows = await run(db.rpc("list_own_videos", { ...pageArguments(page), query }));
  return toPage(await toSummaries(summaryRow.array().parse(rows)), page);
}

/** The page that an address asks for with `?query=` and `?cursor=`. */
export async function searchOwnVideos(db: Db, url: string): Promise<Result<Page<VideoSummary>>> {
  const query = librarySearchSchema.safeParse(new URL(url).searchParams.get("query") ?? "");
  if (!query.success)
    return refuse(400, query.error.issues.map(({ message }) => message).join(". "));
  return ok(await listOwnVideos(db, pageAt(url, LIBRARY_PAGE_SIZE), query.data));
}

export function titlesOfOwnVideos(
  db: Db,
  ownerId: string,
  ids: string[],
): Promise<{ id: string; title: string }[]> {
  const own = db.from("videos").select("id, title").eq("creator_id", ownerId).in("id", ids);
  return run(own.order("created_at", { ascending: false }));
}

/** Gives how many changed. It ends a schedule, which would otherwise undo the choice later. */
export async function setVisibility(
  db: Db,
  { videos, visibility }: { videos: string[]; visibility: Visibility },
): Promise<Result<number>> {
  if (visibility === "Private") {
    const spared = await spareBuyers(db, videos, "Hide a bought video from its own Edit screen.");
    if (!spared.ok) return spared;
  }
  const update = db.from("videos").update({ visibility, publish_at: null }).in("id", videos);
  const updated = await attempt(update.select("id"));
  if (!updated.ok) return updated;
  return updated.value.length > 0 ? ok(updated.value.length) : refuse(404, NOT_FOUND);
}
