import { once } from "node:events";
import { connect } from "#cli/database/connect.ts";
import { pendingMigrations } from "#cli/database/migrations.ts";
import { staleLimits } from "#cli/limits.ts";
import type { Check } from "./check.ts";

export const database: Check = {
  name: "Database",
  async run(settings) {
    await using sql = await connect(settings);
    const [{ role, version }] = await sql<[{ role: string; version: string }]>`
      select current_user as role, current_setting('server_version') as version`;
    return `Postgres ${version}, as ${role}.`;
  },
  remedy:
    "Copy DATABASE_URL from the project's Connect dialog, and percent-encode its password. Without IPv6, use the session pooler.",
};

export const listening: Check = {
  name: "LISTEN",
  needs: [database],
  async run(settings, over) {
    await using sql = await connect(settings);
    const heard = Promise.withResolvers<string>();
    // The library listens on a connection of its own, as the worker does.
    await sql.listen("marquee_doctor", heard.resolve);
    await sql.notify("marquee_doctor", "");
    await Promise.race([heard.promise, once(over, "abort")]);
    return "A notification arrived.";
  },
  remedy:
    "Set DATABASE_URL to the direct connection or the session pooler (port 5432). The transaction pooler (6543) cannot LISTEN.",
};

export const migrations: Check = {
  name: "Migrations",
  needs: [database],
  async run(settings) {
    await using sql = await connect(settings);
    const { length } = await pendingMigrations(sql);
    if (length > 0) throw new Error(`The database lacks ${length} of them.`);
    return "All are applied.";
  },
  remedy: "Run `marquee migrate`, from the newest version that has run on this database.",
};

export const limits: Check = {
  name: "Limits",
  needs: [migrations],
  async run(settings) {
    await using sql = await connect(settings);
    const stale = await staleLimits(sql, settings);
    if (stale.length > 0)
      throw new Error(`Changed since the database was last migrated: ${stale.join(", ")}.`);
    return "The database agrees with the settings.";
  },
  remedy: "Run `marquee migrate` with these settings, or restart `marquee start`.",
};
