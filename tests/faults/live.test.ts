import postgres from "postgres";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Browser } from "#tests/support/browser.ts";
import { Site } from "#tests/support/site.ts";
import { createStack } from "#tests/support/stack.ts";
import { setUpStream, startEncoder, untilRecorded } from "#tests/support/streams.ts";

let stack, site, sql;

beforeAll(async () => {
  stack = await createStack({ LOG_FORMAT: "json" });
  const settings = await stack.startWithoutTemplate();
  site = new Site(settings);
  sql = postgres(settings.DATABASE_URL, { idle_timeout: 1 });
});
afterAll(() => stack[Symbol.asyncDispose]());

async function kill(part: string) {
  const pid = stack.pidOf(part);
  // With its group, which holds the program itself.
  process.kill(-pid, "SIGKILL");
  await expect.poll(() => stack.pidOf(part) ?? pid).not.toBe(pid);
}

test("a stream outlives the site and MediaMTX, ends by itself, and keeps what was recorded", async () => {
  const user = await site.makeUser();
  const stream = await setUpStream({ browser: await Browser.signedInAs(user, site) });
  const isOnHome = async () =>
    (await new Browser(site).get("/")).section("Creators on Live").videoIds.includes(stream.id);
  const seconds = async () => (await stream.read()).health.seconds;

  await using first = await startEncoder(stream.address);
  await expect.poll(seconds).toBeGreaterThanOrEqual(3);
  await kill("site");
  await expect.poll(isOnHome).toBe(true);
  expect(first.isSending()).toBe(true);

  await kill("mediamtx");
  await first.exited;
  const before = await seconds();
  let second = await startEncoder(stream.address);
  await expect
    .poll(async () => {
      if (!second.isSending()) second = await startEncoder(stream.address);
      return seconds();
    })
    .toBeGreaterThan(before + 4);

  // Nothing says goodbye, and nobody comes back.
  await kill("mediamtx");
  await second.stop();
  await sql`update streams set seen_at = seen_at - '5 min'::interval, wait_renewed_at = now()`;
  expect(await isOnHome()).toBe(false);
  // A wait that has begun anew outlasts that of its last bytes.
  expect((await stream.read()).secondsToEnd).toBeGreaterThan(0);
  await sql`update streams set wait_renewed_at = wait_renewed_at - '5 min'::interval`;
  const video = await untilRecorded(user, stream.id, site);
  expect(video.status).toBe("ready");
  expect(video.durationSeconds).toBeGreaterThan(before);

  expect(stack.log).toContain('"route":"dashboard.live.$id"');
  expect(stack.log).not.toContain(stream.address.split("key=")[1]);
});
