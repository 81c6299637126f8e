import { hash } from "node:crypto";
import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readMigrations } from "#cli/database/migrations.ts";
import { VERSION } from "#cli/root.mjs";
import { Browser } from "#tests/support/browser.ts";
import { marquee } from "#tests/support/marquee.ts";
import { Site } from "#tests/support/site.ts";
import { createStack } from "#tests/support/stack.ts";
import { readRows, takeFolderBack } from "./support/earlier-folder.ts";
import { liveIn, lookAround } from "./support/lived-in-site.ts";

/** The last migration of each earlier schema, and a digest of all up to it. Add one at every release. */
const RELEASES = { "20261225003900": "4a946ffb02f33256" };

test.for(Object.entries(RELEASES))("no migration up to %s has changed", ([last, digest]) => {
  const sources = readMigrations().flatMap(({ version, source }) =>
    version <= last ? source : [],
  );

  expect(hash("sha256", sources.join("")).slice(0, 16)).toBe(digest);
});

test.for(Object.keys(RELEASES))("a folder as of %s opens whole", async (lastMigration) => {
  await using stack = await createStack();
  const site = new Site(await stack.start());
  const life = await liveIn(site);
  const before = await lookAround(site, life);
  const rows = await readRows(site.environment);
  await stack.stop();
  const withVideo = expect.arrayContaining([life.video]);
  expect(before).toMatchObject({ following: withVideo, library: withVideo, search: withVideo });

  const empty = await takeFolderBack(stack.settings, lastMigration, rows);
  expect(
    empty.filter((table) => !table.startsWith("private.")),
    "`liveIn` must fill these",
  ).toEqual([]);

  const logBefore = stack.log;
  await stack.start();
  expect(stack.log.replace(logBefore, "")).toContain("Migrating the database");
  expect(await lookAround(site, life)).toEqual(before);

  // The old accounts also go on working, with what came since.
  const { ann, bob, chat } = life;
  expect(await (await Browser.signedInAs(bob, site)).isSignedIn()).toBe(true);
  expect(
    await site.expectOk(`POST /send-message/${chat}`, bob, { messageText: "Still here" }),
  ).toMatchObject({ seq: 3 });
  expect(await site.makeVideo(ann)).toMatchObject({ status: "ready", visibility: "Public" });

  await stack.stop();
  expect(await marquee(["admin", "grant", ann.email], stack.settings)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(`@${ann.username} is a moderator`),
  });
});

function snapshotOf(folder: string) {
  return [".", ...fs.readdirSync(folder, { recursive: true }).sort()].map((name) => {
    const path = join(folder, name);
    const stat = fs.statSync(path);
    return [name, stat.mtimeMs, stat.isFile() && fs.readFileSync(path, "hex")];
  });
}

const LATER_RELEASE = { version: "10.0.0", migrations: [] };
const LATER_MIGRATION = { version: VERSION, migrations: ["99990101000000"] };

test.for([
  ["start", LATER_RELEASE],
  ["start", { inAFormat: "yet to come" }],
  ["admin list", LATER_RELEASE],
  ["demo add", LATER_MIGRATION],
])("%s refuses a folder marked %j, and leaves every byte", async ([command, marker]) => {
  await using stack = await createStack();
  // A start would clear or rewrite each of the others.
  const files = [
    "version.json",
    "secrets.json",
    "marquee.lock",
    "tmp/a",
    "run/site.pid",
    "postgres/postmaster.pid",
  ];
  for (const name of files) {
    fs.mkdirSync(join(stack.dataDir, name, ".."), { recursive: true });
    fs.writeFileSync(
      join(stack.dataDir, name),
      name === "version.json" ? JSON.stringify(marker) : "",
    );
  }
  const before = snapshotOf(stack.dataDir);

  const { code, stderr } = await marquee(command.split(" "), stack.settings);

  expect(stderr).toMatch(/^.* from a newer version of Marquee.* left as it is\..*\n$/);
  expect(code).toBe(1);
  expect(snapshotOf(stack.dataDir)).toEqual(before);
});
