import { personRow, type Person } from "#app/features/auth/person.server.ts";
import { ok, refuse, type Result } from "#app/lib/result.ts";
import { run } from "#app/platform/queries.server.ts";
import { countAttempt } from "#app/platform/rate-limits.server.ts";
import { adminDb, type Db } from "#app/platform/supabase.server.ts";
import { searchSchema } from "./schema.ts";

export const PEOPLE_A_SEARCH = 30;

export interface Search<Found> {
  query: string;
  found: Result<Found>;
}

/**
 * Checks and counts a search, and then runs it past row-level security. Only the server may call
 * the database's searches, so that each is counted.
 */
export async function countedSearch<Found>(
  typed: string,
  clientAddress: string,
  search: (db: Db, query: string) => Promise<Found>,
): Promise<Result<Found>> {
  const { data, error } = searchSchema.safeParse({ query: typed });
  if (error) return refuse(400, error.issues[0]?.message ?? error.message, "query");

  const allowed = await countAttempt("search", clientAddress);
  return allowed.ok ? ok(await search(adminDb(), data.query)) : allowed;
}

/** Best match first. */
export async function searchPeople(
  typed: string,
  size: number,
  clientAddress: string,
): Promise<Result<Person[]>> {
  if (!typed.trim()) return ok([]);
  return countedSearch(typed, clientAddress, async (db, query) =>
    personRow.array().parse(await run(db.rpc("search_people", { query, page_size: size }))),
  );
}

/** The search that a page's `?query=` asks for. */
export async function searchAt(url: string, clientAddress: string): Promise<Search<Person[]>> {
  const query = new URL(url).searchParams.get("query") ?? "";
  return { query, found: await searchPeople(query, PEOPLE_A_SEARCH, clientAddress) };
}
