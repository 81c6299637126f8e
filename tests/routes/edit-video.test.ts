import sharp from "sharp";
import { beforeAll, expect, test } from "vitest";
import { Browser } from "#tests/support/browser.ts";
import { seedVideo, sql } from "#tests/support/database.ts";
import { colourAt, download, pictureFile } from "#tests/support/pictures.ts";
import { site } from "#tests/support/site.ts";

let ann;
let browser;
let id;
let path;

beforeAll(async () => {
  ann = await site.makeUser();
  browser = await Browser.signedInAs(ann);
  id = (await site.makeVideo(ann, { visibility: "Private" }))._id;
  path = `/dashboard/content/${id}`;
});

const form = (changes) => ({ intent: "save", title: "A title", visibility: "Private", ...changes });
const stored = () => site.video(ann, id);
const thumbnail = async () => download((await stored()).thumbnailUrl);

test("saving changes the title, description and visibility", async () => {
  const changes = { title: " New ", description: "One\r\nTwo", visibility: "Unlisted" };

  const page = await browser.submit(path, form(changes));

  expect(page.text).toContain("Content updated successfully");
  expect(await stored()).toMatchObject({ ...changes, title: "New", description: "One\nTwo" });
});

test("an emptied description is removed", async () => {
  await browser.submit(path, form({ description: "Old" }));

  await browser.submit(path, form({ description: "" }));

  expect((await stored()).description).toBe("");
});

test.for(["<b>", '{"a":1}', "null", "123", "=1+1", "</script>", "😀".repeat(100)])(
  "the title %s comes back as the same text",
  async (title) => {
    expect((await browser.submit(path, form({ title }))).valueOf("title")).toBe(title);
    expect((await stored()).title).toBe(title);
  },
);

test.for([
  ["title", "  ", "Title is required"],
  ["title", "a".repeat(201), "Title must be at most 200 characters"],
  ["title", "a\0", "Title must not contain a NUL character"],
  ["visibility", "Secret", "Visibility must be Private, Unlisted or Public"],
  ["thumbnail", new File(["Notes"], "a.png"), "The file is not a picture."],
  ["thumbnail", new File([Buffer.alloc(50 * 2 ** 20)], "a.png"), "must be less than 50MB"],
])("a bad %s changes nothing, and the text is kept (%#)", async ([field, value, message]) => {
  const page = await browser.post(path, form({ description: "Typed", [field]: value }));

  expect(page.errorAt(field)).toContain(message);
  expect(page.valueOf("description")).toBe("Typed");
  expect((await stored()).description).not.toBe("Typed");
});

test("a chosen thumbnail replaces the old one, at no more than 1280 pixels", async () => {
  const old = (await stored()).thumbnailUrl;

  await browser.submit(path, form({ thumbnail: await pictureFile("jpeg", 2000, 1000) }));

  expect(await sharp(await thumbnail()).metadata()).toMatchObject({ width: 1280, height: 640 });
  await expect.poll(async () => (await fetch(old)).ok).toBe(false);
});

test("a picked frame becomes the thumbnail", async () => {
  await browser.submit(path, form({ thumbnail: await pictureFile() }));

  await browser.submit(path, { intent: "frame", time: "0:02" });

  await expect.poll(async () => colourAt(await thumbnail(), 0.9, 0.1)).toBe("green");
});

test.for([
  ["9:00", "The video has no frame at that time"],
  ["soon", "Write the time as minutes and seconds, such as 1:30"],
])("the frame at %j is refused", async ([time, message]) => {
  expect((await browser.post(path, { intent: "frame", time })).errorAt("time")).toBe(message);
});

test("a failed video is made again from its original", async () => {
  const { _id } = await site.makeVideo(ann, { visibility: "Private" });
  await sql`update videos set status = 'failed', error = 'Interrupted.' where id = ${_id}`;

  await browser.submit(`/dashboard/content/${_id}`, { intent: "retry" });

  expect(await site.processed(ann, _id)).toMatchObject({ status: "ready", error: null });
});

test("a video is deleted only once that is confirmed", async () => {
  const doomed = await seedVideo(ann);
  const confirmation = `/dashboard/content/${doomed}/delete`;

  expect((await browser.get(confirmation)).text).toContain("Delete this video?");
  expect((await browser.get(`/content?id=${doomed}`)).status).toBe(200);

  expect((await browser.submit(confirmation)).text).toContain("Content deleted");
  expect((await browser.get(`/content?id=${doomed}`)).status).toBe(404);
});

test("to a stranger, even a Public video has no edit screen", async () => {
  const stranger = await Browser.signedInAs(await site.makeUser());
  const theirs = await seedVideo(ann, { title: "Untouched" });

  for (const [screen, fields] of [
    [`/dashboard/content/${theirs}`, form()],
    [`/dashboard/content/${theirs}/delete`, {}],
  ]) {
    expect((await stranger.get(screen)).status).toBe(404);
    expect((await stranger.post(screen, fields)).status).toBe(404);
  }
  expect((await site.video(ann, theirs)).title).toBe("Untouched");
});
