// Writes down a running site's data folder. The databases become JSON, so that a diff can be read.
import fs from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import type { Sql } from "postgres";
import { connect } from "#cli/database/connect.ts";
import type { Environment } from "#cli/environment.ts";
import { digestsOfMigrations, movePorts, RECORDED_PORT } from "./release.ts";

/** Kept as they are. The secrets, the mail and the logs are left out. */
const FILES = ["version.json", "identity", "storage", "mediamtx"];

async function readDatabase(sql: Sql) {
  const tables = await sql`
    select table_schema || '.' || table_name as name,
      string_agg(quote_ident(column_name), ',' order by ordinal_position) as columns
    from information_schema.tables join information_schema.columns using (table_schema, table_name)
    where table_schema in ('public', 'private', 'storage') and table_type = 'BASE TABLE'
      and is_generated = 'NEVER'
    group by 1 order by 1`;

  const rows = {};
  for (const { name, columns } of tables) {
    const found = await sql.unsafe(
      `select to_json(kept) from (select ${columns} from ${name}) kept`,
    );
    if (found.length === 0 && name.startsWith("public.")) throw new Error(`Nothing fills ${name}`);
    rows[name] = found.map((row) => row.to_json);
  }
  return {
    ...rows,
    sequences: await sql`
      select schemaname || '.' || sequencename as name, last_value from pg_sequences
      where schemaname in ('public', 'private') and last_value is not null`,
    jobs: await sql`
      select identifier, payload, run_at, max_attempts, key
      from graphile_worker._private_jobs job join graphile_worker._private_tasks task on task.id = task_id`,
  };
}

function readStripe(dataDir: string) {
  using store = new DatabaseSync(join(dataDir, "stripe/state.sqlite"), { readOnly: true });
  const schema = store.prepare("select sql from sqlite_schema where sql is not null").all();
  const records = store.prepare("select * from records order by rowid").all();
  return {
    schema: schema.map(({ sql }) => sql),
    records: records.map((record) => ({ ...record, body: JSON.parse(String(record.body)) })),
  };
}

/** JSON with one item of each list to a line. */
function inLines(lists: Record<string, unknown[]>): string {
  const entries = Object.entries(lists).map(([name, items]) => {
    const lines = items.map((item) => `\n  ${JSON.stringify(item)}`);
    return `"${name}": [${lines.join(",")}\n]`;
  });
  return `{\n${entries.join(",\n")}\n}\n`;
}

export async function saveRelease(folder: string, environment: Environment, story: object) {
  const { DATA_DIR, PORT } = environment;
  const write = (name: string, text: string) =>
    fs.writeFileSync(join(folder, name), movePorts(text, Number(PORT), RECORDED_PORT));

  for (const name of FILES) {
    fs.cpSync(join(DATA_DIR, name), join(folder, "files", name), { recursive: true });
  }
  await using sql = await connect(environment);
  // The expiry inside a cached signature cannot be moved with the calendar, and its key is not kept.
  await sql`update video_files set signed_path = null, signed_until = null`;
  write("database.json", inLines(await sql.begin("isolation level repeatable read", readDatabase)));
  write("stripe.json", inLines(readStripe(DATA_DIR)));
  write("story.json", `${JSON.stringify(story, null, 1)}\n`);
  const release = { recordedAt: Date.now(), migrations: digestsOfMigrations() };
  write("release.json", `${JSON.stringify(release, null, 1)}\n`);
}
