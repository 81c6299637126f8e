import { mkdtempDisposableSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Invocation } from "#cli/arguments.mjs";
import { differences } from "#cli/database/differences.ts";
import { applyMigration, readMigrations, type Migration } from "#cli/database/migrations.ts";
import {
  databaseFromMigrations,
  databaseFromSchemas,
  type ScratchDatabase,
} from "#cli/database/scratch.ts";
import { Failure } from "#cli/failure.mjs";
import { interruptibly } from "#cli/interruption.ts";
import { outputOf } from "#cli/run.mjs";
import { SUPABASE_CLI } from "#cli/supabase-cli.ts";
import { saveTypes } from "./types.ts";

const HEADER = "-- Written by `npm run migration` from supabase/schemas.\n";
/** What a diff does to a table or a column that was only renamed. */
const LOSES_DATA = /^\s*DROP (TABLE|COLUMN) .*/gm;
const NEW_ENUM_VALUE = /^ALTER TYPE \S+\s+ADD VALUE .*;\n*/gm;

/** The time in UTC, unless that would sort before an existing migration. */
function nextVersion(): number {
  const now = Number(new Date().toISOString().replace(/\D/g, "").slice(0, 14));
  return Math.max(now, Number(readMigrations().at(-1)?.version) + 1);
}

function pathOf(name: string, version: number | string = nextVersion()): string {
  return `supabase/migrations/${version}_${name}.sql`;
}

function diffOf(from: ScratchDatabase, to: ScratchDatabase): string {
  // Its standard output has notices among the SQL.
  using folder = mkdtempDisposableSync(join(tmpdir(), "marquee-diff-"));
  const file = join(folder.path, "diff.sql");
  const flags = ["--from", from.url, "--to", to.url, "--output", file];
  if (outputOf([...SUPABASE_CLI, "db", "diff", ...flags]) === undefined) {
    throw new Failure("`supabase db diff` failed.");
  }
  return readFileSync(file, "utf8").trim();
}

/** None if the diff tool sees no change. It sees none in rows. */
export function draftMigrations(
  name: string,
  migrated: ScratchDatabase,
  declared: ScratchDatabase,
): Migration[] {
  const diff = diffOf(migrated, declared);
  const losses = diff.match(LOSES_DATA)?.map((statement) => statement.trim());
  if (losses) {
    throw new Failure(
      `This would delete data, so nothing was written:\n${losses.join("\n")}\nRename or drop it by hand in ${pathOf(name)}, and run this again for the rest.`,
    );
  }

  // Postgres cannot use an enum's new value in the transaction that adds it.
  const parts = [
    { name: `${name}_enum_values`, sql: diff.match(NEW_ENUM_VALUE)?.join("") ?? "" },
    { name, sql: diff.replace(NEW_ENUM_VALUE, "") },
  ];
  const first = nextVersion();
  return parts
    .filter(({ sql }) => sql.trim())
    .map(({ name, sql }, index) => ({
      version: String(first + index),
      name,
      source: `${HEADER}${sql.trim()}\n`,
    }));
}

export async function writeMigration({ words: [name = ""] }: Invocation): Promise<void> {
  if (!/^[a-z0-9_]+$/.test(name)) {
    throw new Failure("NAME may hold only lower-case letters, digits and underscores.");
  }

  await interruptibly(async (interrupted) => {
    await using declared = await databaseFromSchemas(interrupted);
    await using migrated = await databaseFromMigrations(interrupted);

    for (const migration of draftMigrations(name, migrated, declared)) {
      const path = pathOf(migration.name, migration.version);
      writeFileSync(path, migration.source);
      console.log(`Wrote ${path}`);
      await applyMigration(migrated.sql, migration);
    }
    saveTypes(migrated);

    const left = await differences(migrated, declared);
    if (left.length > 0) {
      const advice = `Write these changes by hand in ${pathOf(name)}, and run this again.\nIf a table differs only in the order of its columns, put the new ones last in its schema file instead.`;
      throw new Failure([...left, advice].join("\n\n"));
    }
    console.log("The migrations build what supabase/schemas declares.");
  });
}
