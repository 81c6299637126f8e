// All that a list knows of a stream that is live.
import { z } from "zod";
import { personRow } from "#app/features/auth/person.server.ts";
import { rankArguments, toPageBy, type Page, type PageRequest } from "#app/lib/paging.ts";
import { run } from "#app/platform/queries.server.ts";
import type { Db } from "#app/platform/supabase.server.ts";
import { AUDIENCES } from "./video.ts";

/** Parses an item of `list_live`. */
export const onAirRow = z.object({
  id: z.string(),
  title: z.string(),
  audience: z.enum(AUDIENCES),
  viewers: z.number(),
  creator: personRow,
});

export type OnAir = z.infer<typeof onAirRow>;

export async function listOnAir(db: Db, page: PageRequest): Promise<Page<OnAir>> {
  const rows = await run(db.rpc("list_live", rankArguments(page)));
  return toPageBy(({ viewers }) => viewers, onAirRow.array().parse(rows), page);
}
