import { writeFileSync } from "node:fs";
import { databaseFromMigrations, type ScratchDatabase } from "#cli/database/scratch.ts";
import { Failure } from "#cli/failure.mjs";
import { interruptibly } from "#cli/interruption.ts";
import { outputOf } from "#cli/run.mjs";
import { SUPABASE_CLI } from "#cli/supabase-cli.ts";

export const TYPES_FILE = "app/platform/database.types.ts";

export function typesOf({ url }: ScratchDatabase): string {
  const types = outputOf([
    ...SUPABASE_CLI,
    "gen",
    "types",
    "--schema",
    "public",
    `--remote=${url}`,
  ]);
  if (!types) throw new Failure("`supabase gen types` failed.");
  return types;
}

export function saveTypes(database: ScratchDatabase): void {
  writeFileSync(TYPES_FILE, typesOf(database));
  console.log(`Wrote ${TYPES_FILE}`);
}

/** Uses a new database, so that the types depend on the migrations alone. */
export async function writeTypes(): Promise<void> {
  await interruptibly(async (interrupted) => {
    await using database = await databaseFromMigrations(interrupted);
    saveTypes(database);
  });
}
