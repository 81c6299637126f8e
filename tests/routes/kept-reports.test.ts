import { beforeAll, expect, test, vi } from "vitest";
import { withBrowser } from "#tests/support/billing.ts";
import { Browser } from "#tests/support/browser.ts";
import { makeUsers, send, startChat } from "#tests/support/chats.ts";
import { sql, supabaseAs } from "#tests/support/database.ts";
import { leave } from "#tests/support/dealings.ts";
import { isKnownToFirebase } from "#tests/support/firebase-accounts.ts";
import { makeModerator, report } from "#tests/support/moderators.ts";
import { PASSWORD, uniqueWord } from "#tests/support/site.ts";

let moderator;

beforeAll(async () => {
  moderator = await makeModerator();
});

const decide = (fields) => moderator.browser.post("/moderation?index", fields);
const queue = async (query = "") => (await moderator.browser.get(`/moderation${query}`)).text;
const signUp = (browser, { email }) =>
  browser.post("/signup", { fullName: "New", email, password: PASSWORD });

async function reportedMessage({ isVerified = true } = {}) {
  const [ann, troll] = await Promise.all([withBrowser(), withBrowser()]);
  const words = uniqueWord();
  const { _id } = await send(troll, await startChat(troll, ann), words);
  await sql`update accounts set email_verified = ${isVerified} where profile_id = ${troll.id}`;
  return { ann, troll, words, reportId: await report(ann, "message", _id) };
}

async function vanish(troll) {
  await leave(troll);
  const isGone = async () =>
    (await sql`select from profiles where id = ${troll.id}`).length === 0 &&
    !(await isKnownToFirebase(troll.email));
  await vi.waitUntil(isGone, { timeout: 30_000, interval: 100 });
}

test("an open report keeps its copy after the account is deleted, until it is decided", async () => {
  const { ann, troll, words, reportId } = await reportedMessage();

  await vanish(troll);

  expect(await queue()).toContain(`Deleted account, formerly @${troll.username}${words}`);
  expect((await ann.browser.get("/dashboard/reports")).text).toContain(words);

  expect((await decide({ intent: "uphold", reportId, reason: "Threats" })).status).toBe(303);

  const [kept] = await sql`select reports::text as row from reports where id = ${reportId}`;
  expect(kept.row).not.toMatch(new RegExp(`${words}|${troll.username}|${troll.id}`));
  await sql`update private.reported_addresses set expires_at = expires_at - interval '30 days' where report_id = ${reportId}`;
  await sql`select private.sweep_reports()`;
  expect(await sql`select from private.reported_addresses where report_id = ${reportId}`).toEqual(
    [],
  );
  expect((await ann.browser.get("/dashboard/reports")).text).toContain("UpheldThe copy was erased");
  expect((await signUp(new Browser(), troll)).location).toBe("/dashboard");
});

test("a decided report loses its copy when the account is deleted", async () => {
  const { troll, words, reportId } = await reportedMessage();
  await decide({ intent: "dismiss", reportId });
  expect(await queue("?show=closed")).toContain(words);

  await leave(troll);

  expect(await queue("?show=closed")).not.toContain(words);
  expect(await sql`select from reports where id = ${reportId}`).toHaveLength(1);
});

test("the decision can bar a deleted account's address", async () => {
  const { troll, reportId } = await reportedMessage();
  await vanish(troll);

  await decide({ intent: "uphold", reportId, reason: "Threats", barsAddress: "on" });

  expect((await signUp(new Browser(), troll)).status).toBe(403);
});

test("barring an address suspends whoever has signed up with it meanwhile", async () => {
  const { troll, reportId } = await reportedMessage();
  await vanish(troll);
  const again = new Browser();
  await signUp(again, troll);

  await decide({ intent: "uphold", reportId, reason: "Threats", barsAddress: "on" });

  expect((await again.get("/")).text).toContain("suspended: Threats");
});

test("an address that was never verified cannot be barred", async () => {
  const { troll, words, reportId } = await reportedMessage({ isVerified: false });
  await leave(troll);

  const refused = await decide({ intent: "uphold", reportId, reason: "X", barsAddress: "on" });

  expect(refused.status).toBe(409);
  expect(await queue()).toContain(words);
});

test("a report goes 90 days after its decision, and never while it is open", async () => {
  const [ann, ...people] = await makeUsers(4);
  const [open, recent, old] = await Promise.all(people.map(({ id }) => report(ann, "person", id)));
  const db = await supabaseAs(moderator);
  for (const report_id of [recent, old])
    await db.rpc("dismiss_report", { report_id }).throwOnError();
  await sql`update reports set created_at = now() - interval '1 year' where reporter_id = ${ann.id}`;
  await sql`update reports set decided_at = decided_at - interval '89 days' where id = ${recent}`;
  await sql`update reports set decided_at = decided_at - interval '91 days' where id = ${old}`;

  await sql`select private.sweep_reports()`;

  const left = await sql`select id from reports where reporter_id = ${ann.id}`;
  expect(left.map(({ id }) => id).sort()).toEqual([open, recent].sort());
});
