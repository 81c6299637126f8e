// Compares two databases by what Postgres itself says of them, and so owes nothing to a diff tool.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { Sql } from "postgres";
import type { ScratchDatabase } from "./scratch.ts";

/** Each object's entry in a dump follows a comment of three lines. */
const ENTRY_HEADER = /^--\n-- .*\n--\n/m;
/** Around the entries, pg_dump writes a random key. */
const PSQL_COMMAND = /^\\.*\n/gm;

/** Every definition, policy and grant. */
async function definitionsIn(url: string): Promise<string[]> {
  const { stdout } = await promisify(execFile)(
    "pg_dump",
    ["--schema-only", "--exclude-schema=supabase_migrations", url],
    { maxBuffer: Infinity },
  );
  return stdout
    .replace(PSQL_COMMAND, "")
    .split(ENTRY_HEADER)
    .map((entry) => entry.trim())
    .flatMap((entry) => (/^(GRANT|REVOKE) /.test(entry) ? entry.split("\n") : entry));
}

/** The seeded rows and the roles' settings, which a dump of the schema leaves out. */
async function rowsIn(sql: Sql): Promise<string[]> {
  const tables = await sql<{ name: string }[]>`
    select schemaname || '.' || tablename as name from pg_tables
    where schemaname in ('public', 'private', 'storage')`;
  const rows = await Promise.all([
    sql<{ row: string }[]>`
      select format('Role %s: %s', setrole::regrole, unnest(setconfig)) as row from pg_db_role_setting`,
    ...tables.map(
      ({ name }) => sql<{ row: string }[]>`
        select format('Row of %s: %s', ${name}::text, to_jsonb(seeded) - 'created_at' - 'updated_at') as row
        from ${sql(name)} seeded`,
    ),
  ]);
  return rows.flat().map(({ row }) => row);
}

async function contentsOf({ url, sql }: ScratchDatabase): Promise<Set<string>> {
  return new Set([...(await definitionsIn(url)), ...(await rowsIn(sql))]);
}

/** Empty if the two are the same. Sorted, so that the two versions of an object are together. */
export async function differences(
  migrated: ScratchDatabase,
  declared: ScratchDatabase,
): Promise<string[]> {
  const [inMigrated, inDeclared] = await Promise.all([contentsOf(migrated), contentsOf(declared)]);
  return [...inMigrated.symmetricDifference(inDeclared)]
    .sort()
    .map((one) => `Only in the ${inMigrated.has(one) ? "migrations" : "schemas"}: ${one}`);
}
