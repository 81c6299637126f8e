import { readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { draftMigrations } from "#cli/commands/migration.ts";
import { TYPES_FILE, typesOf } from "#cli/commands/types.ts";
import { differences } from "#cli/database/differences.ts";
import { applyMigration } from "#cli/database/migrations.ts";
import { applyStatements, readSchemaFiles, statementsIn } from "#cli/database/schema-files.ts";
import { databaseFromMigrations, databaseFromSchemas } from "#cli/database/scratch.ts";

let migrated, declared;

beforeAll(async () => {
  const { signal } = new AbortController();
  migrated = await databaseFromMigrations(signal);
  declared = await databaseFromSchemas(signal);
});

afterAll(() => Promise.all([migrated, declared].map((one) => one?.[Symbol.asyncDispose]())));

const declare = (source: string) => applyStatements(declared.sql, statementsIn("new.sql", source));

async function migrate(name: string): Promise<void> {
  for (const migration of draftMigrations(name, migrated, declared))
    await applyMigration(migrated.sql, migration);
}

test("the migrations build what the schema files declare", async () => {
  expect(await differences(migrated, declared), "run `npm run migration NAME`").toEqual([]);
});

test("the TypeScript types are those of the migrations", () => {
  expect(readFileSync(TYPES_FILE, "utf8"), "run `npm run types`").toBe(typesOf(migrated));
});

test("the schema files define each function once, and amend nothing", () => {
  const statements = readSchemaFiles().map(({ text }) => text);
  const functions = statements.flatMap((text) => /^create function ([\w.]+)/.exec(text)?.[1] ?? []);
  const amends = /^(create or replace|drop|update|delete|alter (?!default|role|table \S+ enable))/i;

  expect(functions.length).toBeGreaterThan(0);
  expect(functions.filter((name, index) => functions.indexOf(name) !== index)).toEqual([]);
  expect(statements.filter((text) => amends.test(text))).toEqual([]);
});

test("the documented backup leaves out exactly the seeded tables, which a restore would fill twice", () => {
  const seeded = readSchemaFiles().flatMap(
    ({ text }) => /^insert into ((?:public|private)\.\w+)/.exec(text)?.[1] ?? [],
  );
  const excluded = readFileSync("docs/hosting/backups.md", "utf8").match(
    /(?<=--exclude-table )(public|private)\.\w+/g,
  );

  expect(new Set(excluded)).toEqual(new Set(seeded));
});

test("a changed body, column grant, policy, trigger, row and role setting are each found", async () => {
  await declare(`
    alter function private.hash rename to kept_hash;
    create function private.hash(value text) returns bytea language sql as $$ select 'x'::bytea; $$;
    grant update (status) on public.videos to authenticated;
    create policy "Anyone reads; even this" on storage.objects using (true);
    alter table public.videos disable trigger purge_files;
    update storage.buckets set public = true where id = 'originals';
    alter role anon set work_mem = '1GB';`);
  onTestFinished(() =>
    declare(`
      drop function private.hash;
      alter function private.kept_hash rename to hash;
      revoke update (status) on public.videos from authenticated;
      drop policy "Anyone reads; even this" on storage.objects;
      alter table public.videos enable trigger purge_files;
      update storage.buckets set public = false where id = 'originals';
      alter role anon reset work_mem;`),
  );

  const found = (await differences(migrated, declared)).join("\n");

  for (const change of ["'x'::bytea", "UPDATE(status)", "even this", "DISABLE TRIGGER purge_files"])
    expect(found).toContain(change);
  expect(found).toMatch(
    /Only in the schemas: Row of storage.buckets: .*"originals".*"public": true/,
  );
  expect(found).toContain("Role anon: work_mem=1GB");
});

test("a mistake in a schema file is named with its own line", async () => {
  await expect(declare("-- One; two.\n/* Three; four. */\nselect 1,\n2 +* from;")).rejects.toThrow(
    'new.sql:4: syntax error at or near "from"',
  );
});

test("a mistake is reported without the failures that follow from it", async () => {
  const failure = declare(`
    create index on public.drafts (body);
    create view private.draft_bodies as select body from public.drafts;
    grant select on private.draft_bodies to anon;
    create table public.drafts (
      body txt
    );`);

  await expect(failure).rejects.toThrow(/^new.sql:6: type "txt" does not exist$/);
});

test("statements that wait for each other are all reported", async () => {
  const failure = declare(`
    create table public.hens (id int primary key, egg int references public.eggs);
    create table public.eggs (id int primary key, hen int references public.hens);`);

  await expect(failure).rejects.toThrow(/^new.sql:2: .*eggs.*\nnew.sql:3: .*hens.*$/);
});

test("the migration that is written for a change makes the two the same again", async () => {
  await declare(`
    create policy "Anyone reads notes" on public.notes for select to anon using (private.is_short(body));
    create table public.notes (id uuid primary key, body text);
    alter table public.notes enable row level security;
    grant select (id) on public.notes to anon;
    create function private.is_short(body text) returns boolean language sql as $$ select length(body) < 9 $$;
    revoke update (title) on public.videos from authenticated;
    drop trigger purge_files on public.videos;`);

  await migrate("notes");

  expect(await differences(migrated, declared)).toEqual([]);
});

test("a change can add a value to an enum and use it", async () => {
  await declare(`
    alter type public.mark_kind add value 'later';
    create index marks_later on public.marks (profile_id) where kind = 'later';`);

  await migrate("later");

  expect(await differences(migrated, declared)).toEqual([]);
});

test("no migration is written that would delete data", async () => {
  await declare("alter table public.ratings rename column feedback to words");

  await expect(migrate("rename")).rejects.toThrow(
    /DROP COLUMN "feedback".*by hand in supabase\/migrations\/\d{14}_rename\.sql/s,
  );
});
