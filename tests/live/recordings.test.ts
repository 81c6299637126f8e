import { expect, test } from "vitest";
import { listTakes } from "#app/platform/mediamtx.server.ts";
import { canWatch, makeSeller, withBrowser } from "#tests/support/billing.ts";
import { sql } from "#tests/support/database.ts";
import { goLive, startEncoder, untilRecorded } from "#tests/support/streams.ts";

/** Waits until MediaMTX holds that many takes of 2 s or more, and gives their length in all. */
async function recorded(id: string, count: number) {
  const lengths = async () => (await listTakes(id)).map(({ duration }) => duration);
  await expect.poll(async () => (await lengths()).filter((one) => one >= 2).length).toBe(count);
  return (await lengths()).reduce((sum, seconds) => sum + seconds);
}

test.for([
  ["the same settings", {}],
  ["another size and no sound", { width: 180, height: 320, sound: false }],
] as const)("what came before and after a drop is one video, with %s", async ([, clip]) => {
  const creator = await withBrowser();
  await using stream = await goLive(creator, { visibility: "Unlisted" });
  await recorded(stream.id, 1);
  await stream.encoder.stop();
  await using again = await startEncoder(stream.address, clip);
  await recorded(stream.id, 2);
  await again.stop();
  const seconds = await recorded(stream.id, 2);
  await stream.press("end");

  const video = await untilRecorded(creator, stream.id);
  expect(video).toMatchObject({ status: "ready", title: stream.title, visibility: "Unlisted" });
  expect(Math.abs(video.durationSeconds - seconds)).toBeLessThan(1.5);
  await expect.poll(() => listTakes(stream.id)).toEqual([]);
});

test("Go Public leaves a rehearsal out of the recording, and is offered only once", async () => {
  const creator = await withBrowser();
  await using stream = await goLive(creator, { visibility: "Private" });
  const length = () => recorded(stream.id, 1);
  await expect.poll(length).toBeGreaterThan(5);
  const rehearsed = await length();

  expect((await creator.browser.get(stream.studio)).text).toContain("Go Public…");
  expect((await stream.press("open")).text).not.toContain("Go Public…");
  await expect.poll(length).toBeGreaterThan(rehearsed + 5);
  expect((await creator.browser.post(stream.studio, { intent: "open" })).status).toBe(409);
  await stream.encoder.stop();
  const whole = await length();
  await stream.press("end");

  const video = await untilRecorded(creator, stream.id);
  expect(video).toMatchObject({ status: "ready", visibility: "Public" });
  expect(video.durationSeconds).toBeGreaterThan(2);
  // MediaMTX lists a take up to a second short.
  expect(video.durationSeconds).toBeLessThan(whole - rehearsed + 1);
});

test("a members' stream stays theirs as a video, and its chat goes", async () => {
  const creator = await makeSeller();
  await using stream = await goLive(creator, { audience: "members", tierId: creator.basic.id });
  await creator.browser.post(stream.page, { intent: "chat-say", line: "Hello" });
  await recorded(stream.id, 1);
  await stream.press("end");

  expect((await untilRecorded(creator, stream.id)).status).toBe("ready");
  expect([await canWatch(null, stream.id), await canWatch(creator, stream.id)]).toEqual([
    false,
    true,
  ]);
  expect(await sql`select from stream_lines where video_id = ${stream.id}`).toHaveLength(0);
  expect((await creator.browser.get(stream.studio)).location).toBe(
    `/dashboard/content/${stream.id}`,
  );
});

test("Try Again fetches a recording that the worker had given up on", async () => {
  const creator = await withBrowser();
  await using stream = await goLive(creator);
  await recorded(stream.id, 1);
  await sql.begin(async (sql) => {
    await sql`select private.end_stream(${stream.id})`;
    await sql`select private.give_up_recording(${stream.id}, 'The live server was down.')`;
  });
  expect((await untilRecorded(creator, stream.id)).status).toBe("failed");

  await creator.browser.submit(`/dashboard/content/${stream.id}`, { intent: "retry" });

  expect((await untilRecorded(creator, stream.id)).status).toBe("ready");
});

test("deleting a live stream drops its encoder, and leaves no recording", async () => {
  const creator = await withBrowser();
  await using stream = await goLive(creator);
  await recorded(stream.id, 1);
  await creator.browser.submit(`/dashboard/content/${stream.id}/delete`);

  await stream.encoder.exited;
  await expect.poll(() => listTakes(stream.id)).toEqual([]);
});
