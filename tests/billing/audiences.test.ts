import { openAsBlob } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { buy, canWatch, makeSeller, withBrowser, type Seller } from "#tests/support/billing.ts";
import { makeClip } from "#tests/support/clips.ts";
import { seedVideo, sql } from "#tests/support/database.ts";
import { makeMember } from "#tests/support/members.ts";

const BULK = "/dashboard/content/audience";

let creator: Seller;

beforeAll(async () => {
  creator = await makeSeller();
});

const accessOf = async (id: string) =>
  (await sql`select audience, tier_id, price, visibility from videos where id = ${id}`)[0];

function setInBulk(ids: string[], fields: Record<string, string>, { browser } = creator) {
  const videos = ids.map((id) => ["videos", id]);
  return browser.post(`${BULK}?${new URLSearchParams(videos)}`, [
    ...videos,
    ...Object.entries(fields),
  ] as never);
}

async function upload(fields: Record<string, string>) {
  const video = new File([await openAsBlob(await makeClip())], "a.mp4");
  const { location } = await creator.browser.post("/dashboard/upload", { video, ...fields });
  return { id: location.split("/").at(-1), text: (await creator.browser.get(location)).text };
}

test("an upload without JavaScript gets its audience, and stays Private", async () => {
  const { id } = await upload({ audience: "members", tierId: creator.plus.id, price: "" });

  expect(await accessOf(id)).toMatchObject({
    audience: "members",
    tier_id: creator.plus.id,
    visibility: "Private",
  });
});

test("an upload that is sent again leaves a price that was changed since", async () => {
  const video = new File([await openAsBlob(await makeClip())], "a.mp4");
  const fields = { video, audience: "buyers", price: "3", clientId: "again" };
  const { location } = await creator.browser.post("/dashboard/upload", fields);
  const id = location.split("/").at(-1);
  await setInBulk([id], { audience: "buyers", price: "8" });

  expect((await creator.browser.post("/dashboard/upload", fields)).location).toBe(location);
  expect((await accessOf(id)).price).toBe(800);
});

test("a mistyped price does not throw away a file that has been sent", async () => {
  const { id, text } = await upload({ audience: "buyers", price: "ten" });

  expect(text).toContain("but its audience is not set. Price must be an amount");
  expect(await accessOf(id)).toMatchObject({ audience: "everyone", visibility: "Private" });
});

test("an upload whose audience the database refuses leaves no video", async () => {
  const { id, browser } = await withBrowser();

  const answer = await browser.request("/resources/uploads", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ step: "begin", name: "a", size: 9, audience: "buyers", price: "3" }),
  });

  expect(answer.json.message).toContain("first set up payouts");
  expect(await sql`select from videos where creator_id = ${id}`).toHaveLength(0);
});

test("several videos get one audience, and someone else's is passed over", async () => {
  const ids = [
    await seedVideo(creator),
    await seedVideo(creator),
    await seedVideo(await withBrowser()),
  ];

  const { location } = await setInBulk(ids, { audience: "buyers", price: "3" });

  expect((await creator.browser.get(location)).text).toContain("2 videos updated");
  expect((await Promise.all(ids.map(accessOf))).map(({ price }) => price)).toEqual([
    300,
    300,
    null,
  ]);
});

test.for([
  [{}, "audience", "Choose an audience"],
  [{ audience: "buyers", price: "0.10" }, "price", "Price must be an amount"],
  [{ audience: "members" }, "tierId", "Choose the lowest tier"],
] as const)("%j is refused in bulk", async ([fields, field, cause]) => {
  expect((await setInBulk([await seedVideo(creator)], fields)).errorAt(field)).toContain(cause);
});

test("in bulk, the creator is asked before members lose a video, and a buyer keeps theirs", async () => {
  const forMembers = await seedVideo(creator, { audience: "members", tier_id: creator.basic.id });
  const forSale = await seedVideo(creator, { audience: "buyers", price: 300 });
  const member = await makeMember(creator);
  await buy(member, forSale);
  const higher = { audience: "members", tierId: creator.plus.id };

  const page = await setInBulk([forMembers, forSale], higher);
  expect(page.errorAt("despiteBuyers")).toContain("1 member would lose");
  expect(await canWatch(member, forMembers)).toBe(true);

  await setInBulk([forMembers, forSale], { ...higher, despiteBuyers: "on" });
  expect([await canWatch(member, forMembers), await canWatch(member, forSale)]).toEqual([
    false,
    true,
  ]);
});
