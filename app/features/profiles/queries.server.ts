import { personRow, type Person } from "#app/features/auth/person.server.ts";
import { pageArguments, toPage, type Page, type PageRequest } from "#app/lib/paging.ts";
import { run } from "#app/platform/queries.server.ts";
import { orNotFound } from "#app/platform/responses.server.ts";
import type { Db } from "#app/platform/supabase.server.ts";

export async function findPerson(db: Db, idOrUid: string): Promise<Person | null> {
  if (idOrUid.includes("\0")) return null;
  return personRow.nullable().parse(await run(db.rpc("get_profile", { id_or_uid: idOrUid })));
}

export async function listPeople(db: Db, page: PageRequest): Promise<Page<Person>> {
  const rows = await run(db.rpc("list_profiles", pageArguments(page)));
  return toPage(personRow.array().parse(rows), page);
}

/** By a username that is or was theirs, in any letter case. */
export async function findByUsername(db: Db, name: string): Promise<Person | null> {
  if (!/^\w+$/.test(name)) return null;
  const row = await run(db.rpc("get_profile_by_username", { username: name.toLowerCase() }));
  return personRow.nullable().parse(row);
}

/** The person whom a page's address names, or else a 404. */
export async function requirePerson(db: Db, username = ""): Promise<Person> {
  return orNotFound(await findByUsername(db, username), "User not found");
}
