import { beforeAll, expect, onTestFinished, test } from "vitest";
import { Browser } from "#tests/support/browser.ts";
import { numbers } from "#tests/support/chats.ts";
import { seedVideo, sql } from "#tests/support/database.ts";
import { seedStream } from "#tests/support/seeded-streams.ts";
import { formOf, site } from "#tests/support/site.ts";

const KINDS = ["comment", "videoReady", "videoFailed", "live"];

let fans;

beforeAll(async () => {
  fans = await Promise.all(["Fay", "Gus", "Hal"].map((name) => site.makeUser(name)));
});

async function makeCreator() {
  const creator = await site.makeUser();
  const browser = await Browser.signedInAs(creator);
  return {
    creator,
    browser,
    bell: async () => (await browser.get("/resources/unread")).json.value.notifications,
    open: async () => (await browser.get("/notifications")).text,
  };
}

const comment = (author, videoId, comment = "Hello") =>
  site.expectOk("POST /post-comment", author, { videoId, comment });
const newRowsOn = ({ html }) => html.split('aria-label="New"').length - 1;

async function kindsOf({ id }) {
  const rows = await sql`select kind from notifications where recipient_id = ${id} order by kind`;
  return rows.map(({ kind }) => kind);
}

/** Ends a video's processing as the worker does. It starts from `uploading`, which no sweep fails. */
async function finish(creator, changes) {
  const id = await seedVideo(creator, {
    status: "uploading",
    duration_seconds: null,
    created_at: new Date(),
  });
  await sql`update videos set ${sql(changes)} where id = ${id}`;
  return id;
}

/** Someone whom they follow goes live, and the job that tells of it runs. */
async function hearOfStream(follower) {
  const host = await site.makeUser("Ida");
  await sql`insert into follows (follower_id, creator_id) values (${follower.id}, ${host.id})`;
  const stream = await seedStream(host, { title: "On air" });
  await sql`select private.notify_of_release(${stream}, '00000000-0000-0000-0000-000000000000')`;
  return { host, stream };
}

test("a notification is written in its comment's transaction, and rolls back with it", async () => {
  const creator = await site.makeUser();
  const video = await seedVideo(creator);
  const connection = await sql.reserve();
  onTestFinished(() => connection.release());

  await connection`begin`;
  await connection`insert into comments (video_id, author_id, body) values (${video}, ${fans[0].id}, 'Hi')`;
  const inside = await connection`select from notifications where recipient_id = ${creator.id}`;
  await connection`rollback`;

  expect(inside).toHaveLength(1);
  expect(await kindsOf(creator)).toEqual([]);
});

test("one's own comment notifies nobody", async () => {
  const { creator, open } = await makeCreator();

  await comment(creator, await seedVideo(creator));

  expect(await open()).toContain("No notifications yet");
});

test("comments are grouped by video, counted on the bell, and read on opening", async () => {
  const { creator, browser, bell } = await makeCreator();
  const busy = await seedVideo(creator, { title: "Busy" });
  for (const fan of [...fans, fans[2]]) await comment(fan, busy, `<b> by ${fan.fullName}`);
  await comment(fans[0], await seedVideo(creator, { title: "Quiet" }));
  expect((await browser.get("/")).text).toMatch(/Notifications\s*2 unread/);

  const page = await browser.get("/notifications");

  expect(page.text).toMatch(
    /Fay commented on “Quiet”.*Hal, Gus and others left 4 comments on “Busy”<b> by Hal/,
  );
  expect([newRowsOn(page), await bell()]).toEqual([2, 0]);
  expect(newRowsOn(await browser.get("/notifications"))).toBe(0);
});

test("a comment after reading is new, apart from those that were read", async () => {
  const { creator, bell, open } = await makeCreator();
  const video = await seedVideo(creator);
  await comment(fans[0], video);
  await open();

  await comment(fans[1], video);

  expect(await bell()).toBe(1);
  expect(await open()).toMatch(/Gus commented.*Fay commented/);
});

test("with more than a page, each shows once and is read only when shown", async () => {
  const { creator, browser, bell } = await makeCreator();
  await Promise.all(
    numbers(1, 33).map((number) => seedVideo(creator, { title: `Clip ${number}` })),
  );
  // One statement gives them all one time, so the cursor has to break the tie.
  await sql`
    insert into comments (video_id, author_id, body)
    select id, ${fans[0].id}, 'Hi' from videos, generate_series(1, 2) where creator_id = ${creator.id}`;

  const first = await browser.get("/notifications");
  expect([newRowsOn(first), await bell()]).toEqual([30, 3]);
  const second = await browser.get(first.next);

  expect([newRowsOn(second), await bell(), second.next]).toEqual([3, 0, undefined]);
  const shown = [...(first.text + second.text).matchAll(/2 comments on “Clip (\d+)”/g)];
  expect(shown.map(([, number]) => Number(number)).sort((a, b) => a - b)).toEqual(numbers(1, 33));
});

test.for(KINDS)("Settings turns off %s, and no other kind", async (muted) => {
  const { creator, browser } = await makeCreator();
  const others = KINDS.filter((kind) => kind !== muted);
  const ticked = Object.fromEntries(others.map((kind) => [kind, "on"]));

  const { html } = await browser.submit("/dashboard/settings", {
    intent: "notifications",
    ...ticked,
  });
  await comment(fans[0], await seedVideo(creator));
  await finish(creator, { status: "ready", duration_seconds: 1 });
  await finish(creator, { status: "failed", error: "Broken" });
  await hearOfStream(creator);

  expect(await kindsOf(creator)).toEqual(others);
  const boxes = html.match(/<input [^>]*checked[^>]*>/g);
  expect(boxes.map((box) => /name="(\w+)"/.exec(box)[1]).sort()).toEqual(others.toSorted());
});

test("news of a stream leads to it, and lasts only while it is Public", async () => {
  const { creator: follower, browser, bell, open } = await makeCreator();
  const { host, stream } = await hearOfStream(follower);
  expect(await bell()).toBe(1);

  await site.edit(host, stream, { visibility: "Unlisted" });
  expect(await bell()).toBe(0);
  expect(await open()).toContain("No notifications yet");

  await site.edit(host, stream, { visibility: "Public" });
  const page = await browser.get("/notifications");
  expect(page.text).toContain("Ida went live with “On air”");
  expect(page.videoIds).toEqual([stream]);
});

test("a notification goes with its comment, and with its video", async () => {
  const { creator, bell, open } = await makeCreator();
  const [kept, removed] = [await seedVideo(creator), await seedVideo(creator, { title: "Gone" })];
  await comment(fans[0], kept);
  const regretted = await comment(fans[1], kept, "Regretted");
  await comment(fans[0], removed);

  await sql`delete from comments where id = ${regretted._id}`;
  await site.expectOk(`DELETE /delete-media/${removed}`, creator);

  expect(await bell()).toBe(1);
  const text = await open();
  expect(text).toContain("Fay commented on “Seeded”");
  expect(text).not.toMatch(/Gone|Gus|Regretted/);
});

test("real processing tells of a ready video, and of a failed one with its cause", async () => {
  const { creator, open } = await makeCreator();
  const notes = formOf({ video: new File(["Only words"], "Notes.mp4") });

  const ready = await site.processed(creator, await site.upload(creator));
  const { videoId } = await site.expectOk(`POST /upload-media/${creator.id}`, creator, notes);
  const failed = await site.processed(creator, videoId);

  expect(await kindsOf(creator)).toEqual(["videoReady", "videoFailed"]);
  const text = await open();
  expect(text).toContain(`“${ready.title}” is ready`);
  expect(text).toContain(`“Notes” failed to process${failed.error}`);
});

test("a failure is withdrawn once the video is ready after all", async () => {
  const creator = await site.makeUser();
  const id = await finish(creator, { status: "failed", error: "Broken" });

  await sql`update videos set status = 'ready', error = null where id = ${id}`;

  expect(await kindsOf(creator)).toEqual(["videoReady"]);
});

test("a video that is hidden from the reader is neither shown nor counted", async () => {
  const { creator: reader, bell, open } = await makeCreator();
  const hidden = await seedVideo(fans[0], { visibility: "Private" });

  await sql`select private.notify(${reader.id}, 'videoReady', ${hidden})`;

  expect(await bell()).toBe(0);
  expect(await open()).toContain("No notifications yet");
});
