import { expect, test } from "vitest";
import { makeSeller } from "#tests/support/billing.ts";
import { Browser } from "#tests/support/browser.ts";
import { makeMember } from "#tests/support/members.ts";
import { site } from "#tests/support/site.ts";

const statusesOf = (urls: string[]) =>
  Promise.all(urls.map(async (url) => (await fetch(url)).status));

test.for(["Private", "paid"])("a %s video's pass ends with its sign-in alone", async (kind) => {
  const creator = await makeSeller();
  const viewer = kind === "paid" ? await makeMember(creator) : creator;
  const { _id: id } = await site.makeVideo(creator);
  const access =
    kind === "paid" ? { audience: "members", tierId: creator.basic.id } : { visibility: "Private" };
  await site.edit(creator, id, access);
  async function playlistIn(browser: Browser) {
    const { html } = await browser.get(`/content?id=${id}`);
    return site.url(`${/\/play\/[\w-]+\/[\w.-]+/.exec(html)[0]}/master.m3u8`);
  }
  const elsewhere = await Browser.signedInAs(viewer);
  const playlists = [
    await playlistIn(viewer.browser),
    await playlistIn(elsewhere),
    (await site.video(viewer, id)).hlsUrl,
  ];
  await expect.poll(() => statusesOf(playlists)).toEqual([200, 200, 200]);

  await viewer.browser.post("/logout");
  expect(await statusesOf(playlists)).toEqual([404, 200, 200]);

  await elsewhere.post("/dashboard/settings", { intent: "sign-out-everywhere" });
  expect(await statusesOf(playlists)).toEqual([404, 404, 404]);
});
