import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Sql } from "postgres";
import { openStack, startEmptyDatabase } from "#cli/stack/stack.ts";
import { reservePorts } from "#embedded/ports.ts";
import { connect } from "./connect.ts";
import { installQueue } from "./migrate.ts";
import { applyMigration, readMigrations } from "./migrations.ts";
import { applyStatements, readSchemaFiles } from "./schema-files.ts";

/** A Postgres server of its own, which is removed when this is disposed of. */
export interface ScratchDatabase extends AsyncDisposable {
  url: string;
  sql: Sql;
}

async function buildDatabase(
  interrupted: AbortSignal,
  fill: (sql: Sql) => Promise<void>,
): Promise<ScratchDatabase> {
  await using opened = new AsyncDisposableStack();
  const folder = opened.use(mkdtempDisposableSync(join(tmpdir(), "marquee-schema-")));
  const { port } = opened.use(await reservePorts());
  const given = { DATA_DIR: folder.path, PORT: String(port) };
  const stack = opened.use(await openStack(given, interrupted));
  const { settings } = stack.plan;

  await startEmptyDatabase(stack);
  await installQueue(settings);
  const sql = opened.use(await connect(settings));
  await fill(sql);
  return Object.assign(opened.move(), { url: `${settings.DATABASE_URL}?sslmode=disable`, sql });
}

export function databaseFromMigrations(interrupted: AbortSignal): Promise<ScratchDatabase> {
  return buildDatabase(interrupted, async (sql) => {
    for (const migration of readMigrations()) await applyMigration(sql, migration);
  });
}

export function databaseFromSchemas(interrupted: AbortSignal): Promise<ScratchDatabase> {
  return buildDatabase(interrupted, (sql) => applyStatements(sql, readSchemaFiles()));
}
