import { expect, test } from "vitest";
import { makeSeller, newsOf, withBrowser } from "#tests/support/billing.ts";
import { Browser } from "#tests/support/browser.ts";
import { makeMember } from "#tests/support/members.ts";
import { seedStream } from "#tests/support/seeded-streams.ts";
import { site } from "#tests/support/site.ts";
import { addressOn, goLive, setUpStream, startEncoder, streamAs } from "#tests/support/streams.ts";

const SIGN_OUT_EVERYWHERE = ["/dashboard/settings", { intent: "sign-out-everywhere" }] as const;
const statusOf = async (url: string) => (await fetch(url)).status;

/** What the site tells MediaMTX, which is itself slow to refuse. */
async function isAdmitted(id: string, playlist: string) {
  const query = new URL(playlist).search.slice(1);
  const { ok } = await fetch(site.url("/live/admit"), {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ action: "read", protocol: "hls", path: `live/${id}`, query }),
  });
  return ok;
}

test("a members' stream stops for a session that ends, and for no other", async () => {
  const creator = await makeSeller();
  const member = await makeMember(creator);
  const elsewhere = await Browser.signedInAs(member);
  await using stream = await goLive(creator, { audience: "members", tierId: creator.basic.id });
  const [leaving, staying, creators] = await Promise.all(
    [member.browser, elsewhere, creator.browser].map(
      async (browser) => (await streamAs(browser, stream.id)).playlist,
    ),
  );
  expect(await statusOf(leaving)).toBe(200);

  await member.browser.post("/logout");

  await expect.poll(() => isAdmitted(stream.id, leaving), { timeout: 5000 }).toBe(false);
  expect(await Promise.all([leaving, staying, creators].map(statusOf))).toEqual([401, 200, 200]);
  const withoutSession = leaving.replace(/(token=\d+\.\d+)\.[\w-]+/, "$1");
  expect(await isAdmitted(stream.id, withoutSession)).toBe(false);

  await elsewhere.post(...SIGN_OUT_EVERYWHERE);

  await expect.poll(() => isAdmitted(stream.id, staying), { timeout: 5000 }).toBe(false);
});

test("a token for a stream that is open to visitors names no session", async () => {
  const viewer = await withBrowser();
  const id = await seedStream(await site.makeUser());

  expect((await streamAs(viewer.browser, id)).playlist).toMatch(/token=\d+\.\d+\.[\w-]+$/);
});

test("signing out everywhere drops a streaming app, and a new key continues the stream", async () => {
  const creator = await withBrowser();
  const { id, studio, address, reaches } = await setUpStream(creator);
  await using dropped = await startEncoder(address);
  await reaches("live");

  await creator.browser.post(...SIGN_OUT_EVERYWHERE);
  await dropped.exited;

  const owner = await withBrowser(creator);
  expect(await newsOf(owner)).toContain("Your stream keys no longer work");
  const page = await owner.browser.submit(studio, { intent: "replace-key" });
  await using resumed = await startEncoder(addressOn(page));
  await expect.poll(async () => statusOf((await streamAs(owner.browser, id)).playlist)).toBe(200);
  await resumed.stop();
  await owner.browser.post(`/dashboard/content/${id}/delete`);
});
