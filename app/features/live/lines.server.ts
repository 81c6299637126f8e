import { z } from "zod";
import { pageArguments, parseCursor } from "#app/lib/paging.ts";
import { run } from "#app/platform/queries.server.ts";
import type { Db } from "#app/platform/supabase.server.ts";
import type { Line, Lines } from "./stream.ts";

/** As in `private.stream_chat_json`. */
const LINES_A_PAGE = 50;

/** Parses `private.stream_line_json`. */
export const lineRow = z.object({
  id: z.string(),
  clientId: z.string().nullable(),
  body: z.string(),
  sentAt: z.number(),
  author: z.object({ id: z.string(), username: z.string(), fullName: z.string() }),
  isByMember: z.boolean(),
});

/** From a page of `list_stream_lines`, which is newest first and one too long if more remain. */
export function toLines(rows: Line[]): Lines {
  return { lines: rows.slice(0, LINES_A_PAGE).reverse(), hasEarlier: rows.length > LINES_A_PAGE };
}

/** Those before the cursor. There are none for someone who may not watch. */
export async function listLines(db: Db, video: string, cursor: string | null): Promise<Lines> {
  const page = pageArguments({ size: LINES_A_PAGE, before: parseCursor(cursor) });
  return toLines(lineRow.array().parse(await run(db.rpc("list_stream_lines", { video, ...page }))));
}
