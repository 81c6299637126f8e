import { expect, test } from "vitest";
import { withBrowser } from "#tests/support/billing.ts";
import { Browser } from "#tests/support/browser.ts";
import { sql } from "#tests/support/database.ts";
import { leave, suspend } from "#tests/support/dealings.ts";
import { makeModerator, report } from "#tests/support/moderators.ts";
import { seedStream } from "#tests/support/seeded-streams.ts";
import { site } from "#tests/support/site.ts";
import { goLive, sendUntilRefused, untilRecorded } from "#tests/support/streams.ts";

async function expectOffAir(stream, words = "A moderator ended this stream") {
  const visitor = new Browser();
  expect((await visitor.get("/live")).videoIds).not.toContain(stream.id);
  for (const path of [stream.page, `/embed/${stream.id}`]) {
    const { status, text } = await visitor.get(path);
    expect([status, text]).toEqual([404, expect.stringContaining(words)]);
  }
  await stream.encoder.exited;
  await sendUntilRefused(stream.address);
}

test("a moderator ends a stream with a reason, which is logged and which its creator reads", async () => {
  const [creator, { browser }] = await Promise.all([withBrowser(), makeModerator()]);
  await using stream = await goLive(creator);
  const end = { intent: "end-stream", videoId: stream.id };
  expect((await browser.get("/moderation/live")).videoIds).toContain(stream.id);
  expect((await browser.post("/moderation/live", end)).status).toBe(400);

  await browser.submit("/moderation/live", { ...end, reason: "A pirated film" });
  await expectOffAir(stream);
  expect((await browser.get("/moderation/log")).text).toContain("A pirated film");
  await untilRecorded(creator, stream.id);
  expect((await creator.browser.get(`/dashboard/content/${stream.id}`)).text).toContain(
    "A pirated film",
  );
  expect(
    await sql`select from notifications where video_id = ${stream.id} and kind = 'videoReady'`,
  ).toEqual([]);
  expect((await new Browser().get(stream.page)).status).toBe(404);
});

test("taking down a reported Unlisted stream ends it", async () => {
  const [creator, { browser }] = await Promise.all([withBrowser(), makeModerator()]);
  await using stream = await goLive(creator, { visibility: "Unlisted" });
  const reportId = await report(await site.makeUser(), "video", stream.id);

  await browser.submit("/moderation?index", { intent: "take-down", reportId, reason: "Spam" });
  await expectOffAir(stream);
});

test.for([
  ["is suspended", suspend, "A moderator ended this stream"],
  ["deletes their account", leave, "Content not found"],
] as const)("a stream ends when its creator %s", async ([, part, words]) => {
  const creator = await withBrowser();
  await using stream = await goLive(creator);
  await part(creator);
  await expectOffAir(stream, words);
});

test("nobody learns of a Private stream by its being stopped", async () => {
  const creator = await withBrowser();
  const id = await seedStream(creator, { visibility: "Private" });
  await sql`select private.take_down_video(${id}, 'Spam')`;

  expect((await new Browser().get(`/content?id=${id}`)).text).toContain("Content not found");
});
