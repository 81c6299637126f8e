// The API's busiest call has a query of its own, which leaves out what only pages show.
import { z } from "zod";
import type { Standing } from "#app/features/auth/caller.server.ts";
import { batched } from "#app/lib/batched.ts";
import { rankArguments, toPageBy, type Page, type PageRequest } from "#app/lib/paging.ts";
import type { Json } from "#app/platform/database.types.ts";
import { run, timestamp } from "#app/platform/queries.server.ts";
import { publicPictureUrl } from "#app/platform/storage.server.ts";
import { adminDb } from "#app/platform/supabase.server.ts";
import type { ShownVideo } from "./api.server.ts";
import { fileRow, signFiles, type UrlOf } from "./files.server.ts";
import { accessTo, placedRow } from "./rows.server.ts";

/** True of every listed video. */
const LISTED = {
  visibility: "Public",
  status: "ready",
  publishAt: null,
  isOffSale: false,
} as const;

const itemRow = placedRow
  .omit({ visibility: true, status: true, publishAt: true, isOffSale: true, thumbnails: true })
  .extend({ thumbnail: z.string().or(fileRow).nullable() });

/** Parses `private.api_list_json`. */
const listRow = z.compile(
  z.object({ validAfter: timestamp.nullable(), isDeleted: z.boolean(), videos: itemRow.array() }),
);

function toItem(row: z.infer<typeof itemRow>, urlOf: UrlOf): ShownVideo {
  const video = { ...row, ...LISTED };
  const file = row.thumbnail;
  const src = typeof file === "string" ? publicPictureUrl(file) : file && urlOf(file);
  return { ...video, ...accessTo(video), thumbnail: src ? { src } : null };
}

/** Reaching the database costs more than this query does, so requests that meet share the trip. */
const readList = batched(
  async (questions: Json[]) =>
    (await run(adminDb().rpc("list_videos_for_api", { questions }))) as Json[],
  { size: 16, waitMs: 10 },
);

/** The newest listed videos. `callerUid` must come from a verified token. */
export async function listVideosForApi(
  page: PageRequest,
  callerUid?: string,
): Promise<Page<ShownVideo> & Standing> {
  // Half a character is no JSON to Postgres, and would fail the others' questions too.
  const question = { ...rankArguments(page), caller_uid: callerUid?.toWellFormed() };
  const { videos, ...standing } = listRow.parse(await readList(question));
  const { items, next } = toPageBy(({ place }) => place, videos, page);
  const files = items.map(({ thumbnail }) => thumbnail);
  const urlOf = await signFiles(files.filter((file) => file !== null && typeof file !== "string"));
  return { ...standing, items: items.map((row) => toItem(row, urlOf)), next };
}
