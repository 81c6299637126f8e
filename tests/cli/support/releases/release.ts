// A release as `record-release.ts` keeps it.
import { hash } from "node:crypto";
import fs from "node:fs";
import { join } from "node:path";
import { readMigrations } from "#cli/database/migrations.ts";
import { ROOT } from "#cli/root.mjs";

const FOLDER = join(ROOT, "tests/cli/releases");

/** The recorded sessions are signed with this. */
export const SETTINGS = { SESSION_SECRET: "made up for the recorded releases, and no secret" };
/** Stored addresses are written as if the site had been on this port. */
export const RECORDED_PORT = 3000;

export interface Release {
  version: string;
  folder: string;
  recordedAt: number;
  /** The digest of each migration, by its name. */
  migrations: Record<string, string>;
}

export function listReleases(): Release[] {
  return fs.readdirSync(FOLDER).map((version) => {
    const folder = join(FOLDER, version);
    return {
      version,
      folder,
      ...JSON.parse(fs.readFileSync(join(folder, "release.json"), "utf8")),
    };
  });
}

export function digestsOfMigrations(): Record<string, string> {
  return Object.fromEntries(
    readMigrations().map(({ version, name, source }) => [
      `${version}_${name}`,
      hash("sha256", source).slice(0, 16),
    ]),
  );
}

/** Rewrites the addresses of a site and its stand-ins for another `PORT`. */
export function movePorts(text: string, from: number, to: number): string {
  return text.replace(/(?<=127\.0\.0\.1:)\d+/g, (port) => String(Number(port) - from + to));
}
