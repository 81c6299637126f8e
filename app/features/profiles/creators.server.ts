import { z } from "zod";
import { personRow, type Person } from "#app/features/auth/person.server.ts";
import { rankArguments, toPageBy, type Page, type PageRequest } from "#app/lib/paging.ts";
import { run } from "#app/platform/queries.server.ts";
import type { Db } from "#app/platform/supabase.server.ts";

export const CREATORS_A_PAGE = 30;

export interface Creator extends Person {
  subscriberCount: number;
  postCount: number;
  /** By the viewer. */
  isFollowed: boolean;
  /** By the viewer. */
  isBlocked: boolean;
  hasTiers: boolean;
  /** The viewer is a member. */
  isJoined: boolean;
}

/** Parses `private.creator_json`. */
export const creatorRow: z.ZodType<Creator> = personRow.and(
  z.object({
    subscriberCount: z.number(),
    postCount: z.number(),
    isFollowed: z.boolean(),
    isBlocked: z.boolean(),
    hasTiers: z.boolean(),
    isJoined: z.boolean(),
  }),
);

const placedRow = creatorRow.and(z.object({ place: z.number() }));

/** From a list in which each creator comes with their `place`. */
export function toCreatorPage(rows: unknown, page: PageRequest): Page<Creator> {
  return toPageBy(({ place }) => place, placedRow.array().parse(rows), page);
}

export async function listPopularCreators(db: Db, page: PageRequest): Promise<Page<Creator>> {
  return toCreatorPage(await run(db.rpc("list_popular_creators", rankArguments(page))), page);
}
