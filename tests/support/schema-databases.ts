import { afterAll, beforeAll } from "vitest";
import { applyStatements, statementsIn } from "#cli/database/schema-files.ts";
import { databaseFromMigrations, databaseFromSchemas } from "#cli/database/scratch.ts";

/** Gives the calling file one database from the migrations, and one from the schema files. */
export function useSchemaDatabases() {
  const databases = { migrated: undefined, declared: undefined };

  beforeAll(async () => {
    const { signal } = new AbortController();
    databases.migrated = await databaseFromMigrations(signal);
    databases.declared = await databaseFromSchemas(signal);
  });
  afterAll(() => Promise.all(Object.values(databases).map((one) => one?.[Symbol.asyncDispose]())));

  /** Acts as an edit to the schema files would. */
  const declare = (source: string) =>
    applyStatements(databases.declared.sql, statementsIn("new.sql", source));

  return { databases, declare };
}
