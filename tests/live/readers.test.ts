import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { isReaderToken, readerToken } from "#app/features/live/tokens.server.ts";
import { buy, join, makeSeller, withBrowser } from "#tests/support/billing.ts";
import { Browser } from "#tests/support/browser.ts";
import { sql } from "#tests/support/database.ts";
import { seedStream } from "#tests/support/seeded-streams.ts";
import { site } from "#tests/support/site.ts";
import { goLive, streamAs } from "#tests/support/streams.ts";

const { MEDIAMTX_API_URL, MEDIAMTX_PLAYBACK_URL, MEDIAMTX_SECRET } = process.env;
const statusOf = async (url: string) => (await fetch(url)).status;

async function canRead({ browser }: { browser: Browser }, id: string) {
  const playlist = (await streamAs(browser, id))?.playlist;
  return Boolean(playlist) && (await statusOf(playlist)) === 200;
}

test("a token is for one stream, and lasts under a minute", () => {
  const [id, now] = [randomUUID(), Date.now()];
  const token = readerToken(id, now);
  const [expiry, generation, hash] = token.split(".");

  expect(isReaderToken(token, id, now + 49_000)).toBe(true);
  expect(isReaderToken(token, id, now + 60_000)).toBe(false);
  expect(isReaderToken(token, randomUUID(), now)).toBe(false);
  expect(isReaderToken(`${Number(expiry) + 10}.${generation}.${hash}`, id, now)).toBe(false);
  expect(isReaderToken(`${expiry}.${Number(generation) + 1}.${hash}`, id, now)).toBe(false);
});

test("MediaMTX serves a playlist and its parts only with this stream's fresh token", async () => {
  await using stream = await goLive(await withBrowser());
  const { playlist } = await streamAs(new Browser(), stream.id);
  const lastOf = async (url: string, pattern: RegExp) =>
    new URL((await (await fetch(url)).text()).match(pattern).at(-1), url).href;
  const pictures = await lastOf(playlist, /^[^#].*m3u8.*$/gm);
  expect(await (await fetch(pictures)).text()).toContain("#EXT-X-PART:");
  const part = await lastOf(pictures, /(?<=#EXT-X-PART:.*URI=")[^"]+/g);

  const wrong = ["", readerToken(randomUUID()), readerToken(stream.id, Date.now() - 61_000)];
  for (const url of [part, pictures, playlist]) {
    expect(await statusOf(url)).toBe(200);
  }
  // It is slow to refuse, on purpose.
  const tries = [part, pictures, playlist].flatMap((url) =>
    wrong.map((token) => statusOf(url.replace(/token=.*/, `token=${token}`))),
  );
  expect(new Set(await Promise.all(tries))).toEqual(new Set([401]));
});

test("its API and its recordings want the secret, and a reader's token will not do", async () => {
  await using stream = await goLive(await withBrowser(), { visibility: "Private" });
  const query = `path=live/${stream.id}&token=${readerToken(stream.id)}`;
  const urls = [`${MEDIAMTX_API_URL}/v3/paths/list`, `${MEDIAMTX_PLAYBACK_URL}/list?${query}`];
  expect(await Promise.all(urls.map(statusOf))).toEqual([401, 401]);

  const headers = { Authorization: `Basic ${btoa(`marquee:${MEDIAMTX_SECRET}`)}` };
  expect((await fetch(urls[0], { headers })).status).toBe(200);
});

test("who can read follows the visibility and the audience, as they change", async () => {
  const creator = await makeSeller();
  const [member, buyer] = await Promise.all([withBrowser(), withBrowser()]);
  await join(member, creator);
  await using stream = await goLive(creator, { visibility: "Private" });
  const people = { creator, member, buyer, visitor: { browser: new Browser() } };

  async function readers() {
    const can = await Promise.all(Object.values(people).map((one) => canRead(one, stream.id)));
    return Object.keys(people).filter((_, index) => can[index]);
  }
  const change = (columns) => sql`update videos set ${sql(columns)} where id = ${stream.id}`;

  expect(await readers()).toEqual(["creator"]);
  expect((await member.browser.get(stream.page)).status).toBe(404);
  await site.edit(creator, stream.id, { visibility: "Unlisted" });
  // Newcomers wait until the playlist holds nothing from before.
  await expect.poll(readers).toEqual(Object.keys(people));
  expect((await member.browser.get("/live")).videoIds).not.toContain(stream.id);

  await change({ audience: "members", tier_id: creator.basic.id });
  expect(await readers()).toEqual(["creator", "member"]);
  await change({ tier_id: creator.plus.id });
  expect(await readers()).toEqual(["creator"]);
  await change({ audience: "buyers", tier_id: null, price: 500 });
  await buy(buyer, stream.id);
  await expect.poll(readers).toEqual(["creator", "buyer"]);
});

test("visitors from one network count as ten at most, and an account there as one more", async () => {
  const [creator, ann] = await Promise.all([withBrowser(), withBrowser()]);
  await using stream = await goLive(creator);
  const path = `/resources/streams/${stream.id}/viewers`;

  for (let browser = 0; browser < 14; browser++) {
    await fetch(site.url(path), {
      method: "POST",
      headers: { "User-Agent": `Browser ${browser}` },
    });
  }
  await ann.browser.post(path);
  await expect.poll(async () => (await stream.read()).viewers).toBe(11);
});

test("a viewer keeps getting tokens while no worker says that the stream is live", async () => {
  const id = await seedStream(await site.makeUser());
  await sql`update streams set seen_at = now() - '16 s'::interval where video_id = ${id}`;

  expect(await streamAs(new Browser(), id)).toMatchObject({
    phase: "interrupted",
    playlist: expect.stringContaining("token="),
  });
});

test("each viewer counts once while they watch, and the creator does not", async () => {
  const [creator, ann, bob] = await Promise.all([withBrowser(), withBrowser(), withBrowser()]);
  await using stream = await goLive(creator);
  const viewers = async () => (await stream.read()).viewers;

  for (const { browser } of [creator, ann, ann, bob]) {
    await browser.post(`/resources/streams/${stream.id}/viewers`);
  }
  await expect.poll(viewers).toBe(2);
  expect(await sql`select from private.stream_viewers where video_id = ${stream.id}`).toHaveLength(
    2,
  );

  await sql`update private.stream_viewers set seen_at = now() - '26 s'::interval where video_id = ${stream.id}`;
  await expect.poll(viewers).toBe(0);
});
