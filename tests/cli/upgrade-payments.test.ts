import { afterAll, beforeAll, expect, test } from "vitest";
import { connect } from "#cli/database/connect.ts";
import { migrateDatabase } from "#cli/database/migrate.ts";
import { standIn } from "#cli/stack/parts.ts";
import { openStack } from "#cli/stack/stack.ts";
import { createStack } from "#tests/support/stack.ts";
import { listReleases, SETTINGS } from "./support/releases/release.ts";
import { restoreRelease } from "./support/releases/restore.ts";

const opened = new AsyncDisposableStack();
let sql, names;

// Release 1.0.1's data, less a sold video and a paid call.
beforeAll(async () => {
  const release = listReleases().find(({ version }) => version === "1.0.1");
  const { settings } = opened.use(await createStack(SETTINGS));
  ({ names } = (await restoreRelease(release, settings)).story);
  const { supervisor, plan } = opened.use(await openStack(settings, new AbortController().signal));
  await supervisor.start(standIn("postgres", plan.config));
  sql = opened.use(await connect(plan.settings));
  await sql`delete from videos where id = ${names.forSale}`;
  await sql`delete from calls where id = ${names.paidCall}`;

  await migrateDatabase(plan.settings);
});

afterAll(() => opened.disposeAsync());

test("each payment has its kind, even if its video or call had been deleted", async () => {
  const kinds = await sql`
    select kind, array_agg(amount order by amount) from payments group by kind`.values();

  expect(Object.fromEntries(kinds)).toEqual({
    membership: [0, 499, 499, 499, 600, 800],
    upgrade: [484],
    video: [700, 1200, 1200],
    call: [2000, 2000],
  });
});

test("a call keeps its payment, which is dated, and its no-show is a claim that the creator is told of", async () => {
  const [{ payment }] = await sql`select private.call_payment_json(${names.missedCall}) as payment`;
  const news = await sql`
    select facts from notifications join calls on recipient_id = creator_id
    where calls.id = ${names.missedCall} and kind = 'callNoShow' and facts is not null`;

  expect(payment).toMatchObject({ amount: 2000, refunded: 0, isUnwanted: false });
  expect(news.map(({ facts }) => facts)).toMatchObject([
    { title: expect.stringMatching(/^30-minute call on /), amount: 2000, outcome: null },
  ]);
});
