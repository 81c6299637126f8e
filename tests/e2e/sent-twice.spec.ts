import { expect, type Page } from "@playwright/test";
import { makeClip } from "#tests/support/clips.ts";
import { pictureFile } from "#tests/support/pictures.ts";
import { site } from "#tests/support/site.ts";
import { button, field, test, visit } from "./support/fixtures.ts";

/** The site gets the next post to this address, and the page never hears its answer. */
function loseAnswer(page: Page, address: RegExp) {
  let isLost = false;
  return page.route(address, async (route) => {
    if (isLost || route.request().method() !== "POST") return route.continue();
    isLost = true;
    await route.fetch();
    await route.abort();
  });
}

test("an upload and a comment whose answers were lost are made once, and words can be said again", async ({
  page,
  user,
}) => {
  await visit(page, "/dashboard/upload");
  await loseAnswer(page, /resources\/uploads/);
  await page.locator("[name=video]").setInputFiles(await makeClip());
  await button(page, "Upload Content").click();
  await expect(page.getByText("Check your connection")).toBeVisible();
  await button(page, "Upload Content").click();
  await expect(page).toHaveURL(/dashboard\/content\/.+/);
  const videos = await site.expectOk(`GET /get-user-media-from-uid/${user.uid}`, user);
  expect(videos).toHaveLength(1);

  const [{ _id: id }] = videos;
  const stored = async () => (await site.expectOk(`GET /get-media-with-id/${id}`, user)).comments;
  await expect
    .poll(async () => (await site.expectOk(`GET /get-media-with-id/${id}`, user)).status, {
      timeout: 30_000,
    })
    .toBe("ready");
  const html = page.waitForResponse(`**/content?id=${id}`);
  await visit(page, `/content?id=${id}`);
  const clientId = await page.locator("form:has([name=comment]) [name=clientId]").inputValue();
  expect(await (await html).text(), "the script keeps the server's id").toContain(clientId);

  await loseAnswer(page, /content\?.*_data/);
  await field(page, "Comment").fill("Encore");
  await button(page, "Post Comment").click();
  await expect(page.getByText("Check your connection")).toBeVisible();
  await button(page, "Post Comment").click();
  await expect(field(page, "Comment")).toBeEmpty();
  expect(await stored()).toHaveLength(1);

  await field(page, "Comment").fill("Encore");
  await button(page, "Post Comment").click();
  await expect.poll(stored).toHaveLength(2);
});

test("a picture whose answer was lost is stored once, and can then be added again on purpose", async ({
  page,
  user,
}) => {
  const buffer = Buffer.from(await (await pictureFile()).arrayBuffer());
  const choose = () =>
    page.locator("[name=pictures]").setInputFiles({ name: "a.png", mimeType: "image/png", buffer });
  const tiles = page.locator("[name=pictureId]");
  await visit(page, "/dashboard/media");
  await loseAnswer(page, /dashboard\/media\?/);

  await choose();
  await button(page, "Upload 1 file(s)").click();
  await expect(page.getByText("Check your connection")).toBeVisible();
  await button(page, "Upload 1 file(s)").click();
  await expect(tiles, user.username).toHaveCount(1);

  await expect(page.getByRole("list", { name: "Chosen files" })).toBeHidden();
  await choose();
  await button(page, "Upload 1 file(s)").click();
  await expect(tiles).toHaveCount(2);
});
