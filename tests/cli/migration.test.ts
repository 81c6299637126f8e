import { expect, test } from "vitest";
import { draftMigrations } from "#cli/commands/migration.ts";
import { differences } from "#cli/database/differences.ts";
import { applyMigration } from "#cli/database/migrations.ts";
import { useSchemaDatabases } from "#tests/support/schema-databases.ts";

const { databases, declare } = useSchemaDatabases();

async function migrate(name: string): Promise<void> {
  for (const migration of draftMigrations(name, databases.migrated, databases.declared))
    await applyMigration(databases.migrated.sql, migration);
}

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

  expect(await differences(databases.migrated, databases.declared)).toEqual([]);
});

test("a change can add a value to an enum and use it", async () => {
  await declare(`
    alter type public.mark_kind add value 'later';
    create index marks_later on public.marks (profile_id) where kind = 'later';`);

  await migrate("later");

  expect(await differences(databases.migrated, databases.declared)).toEqual([]);
});

test("no migration is written that would delete data", async () => {
  await declare("alter table public.ratings rename column feedback to words");

  await expect(migrate("rename")).rejects.toThrow(
    /DROP COLUMN "feedback".*by hand in supabase\/migrations\/\d{14}_rename\.sql/s,
  );
});
