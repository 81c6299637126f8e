import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { TYPES_FILE, typesOf } from "#cli/commands/types.ts";
import { differences } from "#cli/database/differences.ts";
import { readSchemaFiles } from "#cli/database/schema-files.ts";
import { useSchemaDatabases } from "#tests/support/schema-databases.ts";

const { databases, declare } = useSchemaDatabases();

test("the migrations build what the schema files declare", async () => {
  expect(
    await differences(databases.migrated, databases.declared),
    "run `npm run migration NAME`",
  ).toEqual([]);
});

test("the TypeScript types are those of the migrations", () => {
  expect(readFileSync(TYPES_FILE, "utf8"), "run `npm run types`").toBe(typesOf(databases.migrated));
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

  const found = (await differences(databases.migrated, databases.declared)).join("\n");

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
