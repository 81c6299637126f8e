import postgres from "postgres";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { applyLimits } from "#cli/limits.ts";
import { parseSettings } from "#app/platform/settings.server.ts";
import { Browser } from "#tests/support/browser.ts";
import { NEXT_MONTH } from "#tests/support/days.ts";
import { Site, formOf } from "#tests/support/site.ts";
import { createStack } from "#tests/support/stack.ts";

let site;
let sql;
let moderator;

beforeAll(async () => {
  const stack = await createStack({ PUBLISHING: "approved" });
  site = new Site(await stack.start());
  sql = postgres(site.environment.DATABASE_URL);
  const user = await site.makeUser();
  await sql`select private.set_moderator(${user.email}, true)`;
  moderator = await Browser.signedInAs(user, site);
  return async () => {
    await sql.end();
    await stack[Symbol.asyncDispose]();
  };
});

async function makeCreator() {
  const user = await site.makeUser();
  const [{ id }] = await sql`
    insert into videos (creator_id, title, status) values (${user.id}, 'A', 'ready') returning id`;
  const browser = await Browser.signedInAs(user, site);
  const schedule = { publishAt: `${NEXT_MONTH}T09:00`, timeZone: "UTC" };
  return {
    ...user,
    browser,
    videoId: id,
    approve: (turn) =>
      moderator.submit(`/moderation/people/${user.username}`, { intent: "approve", turn }),
    submit: (turn) => browser.submit(`/dashboard/content/${id}`, { intent: "submit", turn }),
    make: (visibility) =>
      site.api(`PUT /update-media/${id}/${user.uid}`, user, formOf({ visibility })),
    schedule: () =>
      browser.post(`/dashboard/content/${id}`, {
        intent: "save",
        title: "A",
        visibility: "Private",
        ...schedule,
      }),
  };
}

const waiting = async () => (await moderator.get("/moderation/people?show=waiting")).text;

test("a creator cannot publish by any way until a moderator approves them", async () => {
  const { browser, videoId, fullName, make, schedule, approve } = await makeCreator();
  const inBulk = { intent: "visibility", videos: videoId, visibility: "Public" };

  for (const visibility of ["Unlisted", "Public"]) {
    expect((await make(visibility)).status).toBe(403);
  }
  for (const page of [await schedule(), await browser.post("/dashboard/content?index", inBulk)]) {
    expect(page.status).toBe(403);
    expect(page.text).toContain("Only approved creators can publish here");
  }
  expect((await browser.get("/dashboard/upload")).text).toContain("Only approved creators");
  expect(await waiting()).toContain(fullName);

  await approve("on");

  expect((await make("Public")).status).toBe(200);
  expect(await waiting()).not.toContain(fullName);
});

test("withdrawing approval calls off a schedule, and still lets a creator narrow", async () => {
  const [early, late] = await Promise.all([makeCreator(), makeCreator()]);
  await Promise.all([early.approve("on"), late.approve("on")]);
  await early.make("Public");
  expect((await late.schedule()).status).toBe(303);

  await Promise.all([early.approve("off"), late.approve("off")]);

  expect((await early.make("Unlisted")).status).toBe(200);
  expect(await sql`select from videos where publish_at is not null`).toHaveLength(0);
});

test("a creator is told that they are waiting, and then the latest decision", async () => {
  const { browser, videoId, make, approve } = await makeCreator();
  const newcomer = await Browser.signedInAs(await site.makeUser(), site);
  const news = async () => (await browser.get("/notifications")).text;

  expect((await newcomer.get("/dashboard/upload")).text).toContain("Upload a video, and");
  expect((await make("Public")).body.message).toContain("can see that you are waiting");
  expect((await browser.get(`/dashboard/content/${videoId}`)).text).toContain("you are waiting");

  await approve("on");
  expect(await news()).toContain("approved you");

  await approve("off");
  expect(await news()).toContain("withdrew your approval");
  expect(await news()).not.toContain("approved you");
});

test.for([
  { turns: ["off"], action: "decline", news: "did not approve you" },
  { turns: ["on", "off"], action: "withdraw approval", news: "withdrew your approval" },
])("after $action, a creator is no longer waiting, and can still be approved", async (row) => {
  const { browser, username, fullName, make, approve } = await makeCreator();

  for (const turn of [...row.turns, "off"]) await approve(turn);

  expect(await waiting()).not.toContain(fullName);
  expect((await make("Public")).body.message).toContain("has decided against approving you");
  expect((await browser.get("/notifications")).text).toContain(row.news);
  const log =
    await sql`select action from audit_log where person = ${username} order by created_at`;
  expect(log.slice(row.turns.length - 1)).toEqual([{ action: row.action }]);

  await approve("on");

  expect((await make("Public")).status).toBe(200);
  expect((await browser.get("/notifications")).text).not.toContain(row.news);
});

const watch = async (id) => (await moderator.get(`/content?id=${id}`)).status;
const moderatorsNews = async () => (await moderator.get("/notifications")).text;

test("moderators watch the video that a creator submits, and no other, until they decide", async () => {
  const { id, username, videoId, submit, approve } = await makeCreator();
  const [other] = await sql`
    insert into videos (creator_id, title, status) values (${id}, 'B', 'ready') returning id`;
  expect(await watch(videoId)).toBe(404);

  expect((await submit("on")).text).toContain("Withdraw Video");
  expect((await moderator.get(`/moderation/people/${username}`)).videoIds).toEqual([videoId]);
  expect([await watch(videoId), await watch(other.id)]).toEqual([200, 404]);

  await submit("off");
  expect(await watch(videoId)).toBe(404);

  await submit("on");
  await approve("on");
  expect(await watch(videoId)).toBe(404);
  await expect(submit("on")).rejects.toThrow("answered 409");
});

test("moderators are told of a creator who waits, and of one who asks again", async () => {
  await moderatorsNews();
  const { browser, fullName, videoId, submit, approve } = await makeCreator();
  expect(await moderatorsNews()).toContain(`${fullName} awaits approval`);

  await approve("off");
  expect(await moderatorsNews()).not.toContain(fullName);

  await submit("on");
  expect(await moderatorsNews()).toContain(`${fullName} awaits approval`);
  expect(await waiting()).toContain(fullName);

  await approve("off");
  expect(await waiting()).not.toContain(fullName);
  expect(await watch(videoId)).toBe(404);
  expect((await browser.get("/notifications")).text).toContain("did not approve you");
});

test("no moderator is called to an empty queue", async () => {
  const [{ browser }, { id }, other] = await Promise.all([
    makeCreator(),
    makeCreator(),
    site.makeUser(),
  ]);
  await sql`select private.set_moderator(${other.email}, true)`;
  await browser.submit(`/report/person/${id}`, { intent: "report", reason: "spam" });
  const [report] = await sql`select id from reports`;
  const unread = () =>
    sql`select from notifications where recipient_id = ${other.id} and kind = 'newReport'`;
  expect(await unread()).toHaveLength(1);

  await moderator.submit("/moderation?index", { intent: "dismiss", reportId: report.id });

  expect(await unread()).toHaveLength(0);
});

test("with real Firebase, publishing and moderating need a verified address", async () => {
  const embedded = parseSettings(site.environment);
  await applyLimits(sql, { ...embedded, PUBLISHING: "anyone", FIREBASE_EMULATOR_URL: undefined });
  onTestFinished(() => applyLimits(sql, embedded));
  const { idToken, email, browser, make } = await makeCreator();

  expect((await make("Public")).body.message).toContain("first verify your email address");
  await expect(sql`select private.set_moderator(${email}, true)`).rejects.toThrow("not verified");

  await site.firebase("sendOobCode", { requestType: "VERIFY_EMAIL", idToken });
  await browser.post(await site.emailedLink(email, "verifyEmail"));

  expect((await make("Public")).status).toBe(200);
});
