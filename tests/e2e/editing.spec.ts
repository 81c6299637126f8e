import { expect, type Page } from "@playwright/test";
import { makeSeller } from "#tests/support/billing.ts";
import { makeClip } from "#tests/support/clips.ts";
import { site } from "#tests/support/site.ts";
import { PHONE, button, field, link, test, visit } from "./support/fixtures.ts";

const NEXT_WEEK = new Date(Date.now() + 7 * 86_400_000).toISOString().slice(0, 10);

async function chooseCaptions(page: Page, words: string) {
  const buffer = Buffer.from(`1\n00:00:00,000 --> 00:00:02,000\n${words}`);
  await field(page, "Language").selectOption("French");
  await page.locator("[name=captions]").setInputFiles({ name: "fr.srt", mimeType: "", buffer });
}

/** Notes each question that the page asks, and answers as `answer.yes` says at the time. */
function answerDialogs(page: Page) {
  const answer = { yes: false, asked: [] as string[] };
  page.on("dialog", (dialog) => {
    answer.asked.push(dialog.type());
    return answer.yes ? dialog.accept() : dialog.dismiss();
  });
  return answer;
}

for (const javaScriptEnabled of [true, false]) {
  test.describe(javaScriptEnabled ? "with JavaScript" : "without JavaScript", () => {
    test.use({ javaScriptEnabled, timezoneId: "Asia/Tokyo" });
    const open = (page: Page, path: string) =>
      javaScriptEnabled ? visit(page, path) : page.goto(path);

    test("no button of Edit Content drops typing, and one save keeps all", async ({
      page,
      user,
    }) => {
      const id = await site.upload(user);
      await open(page, `/dashboard/content/${id}`);
      await field(page, "Title").fill("Typed");
      await field(page, "Description").fill("One\nTwo");

      await chooseCaptions(page, "Salut");
      await button(page, "Add Captions").click();
      await expect(page.getByRole("group", { name: "French captions" })).toContainText("Salut");
      await expect(page.locator("[name=captions]")).toHaveValue("");
      const comments = page.getByRole("switch", { name: "Allow comments" });
      await comments.click();
      await expect(comments).not.toBeChecked();
      await expect(page.getByText(/^Your other changes are not saved yet/)).toBeVisible();
      await expect(field(page, "Description")).toHaveValue("One\nTwo");

      await chooseCaptions(page, "Bonjour");
      await field(page, "Title").press("Enter");
      await expect(page.getByText("Content updated successfully. Captions added")).toBeVisible();
      await expect(page.getByRole("group", { name: "French captions" })).toContainText("Bonjour");
      await expect(comments).not.toBeChecked();
      expect(await site.video(user, id)).toMatchObject({ title: "Typed", description: "One\nTwo" });
    });

    test("an older tab takes in a newer change, and shows one that meets its own", async ({
      page,
      user,
    }) => {
      const id = await site.upload(user);
      await open(page, `/dashboard/content/${id}`);
      await site.edit(user, id, { description: "Newer" });
      await field(page, "Title").fill("Renamed");
      await button(page, "Save Changes").click();
      await expect(field(page, "Description")).toHaveValue("Newer");

      await site.edit(user, id, { description: "Theirs" });
      await field(page, "Description").fill("Mine");
      await button(page, "Save Changes").click();
      await expect(page.getByRole("alert")).toContainText("Description is now:Theirs");
      await expect(page.getByRole("alert")).toBeInViewport();
      await expect(field(page, "Description")).toHaveValue("Mine");

      await field(page, "Description").fill("Mine and theirs");
      await expect(page.getByRole("alert")).toContainText("Theirs");
      await button(page, "Save Changes").click();
      await expect(page.getByRole("alert")).toBeHidden();
      expect(await site.video(user, id)).toMatchObject({
        title: "Renamed",
        description: "Mine and theirs",
      });
    });
  });
}

test.describe("away from UTC", () => {
  test.use({ timezoneId: "Asia/Tokyo" });

  test("leaving asks first, but only while a change is unsaved", async ({ page, user }) => {
    const answer = answerDialogs(page);
    const path = `/dashboard/content/${await site.upload(user)}`;
    await visit(page, "/dashboard/calls/availability");
    await link(page, "Content").first().click();
    await page.locator(`a[href="${path}"]`).click();
    await field(page, "Title").click();
    await field(page, "Title").fill("Unsaved");

    await link(page, "View Stats").click();
    await page.evaluate(() => history.back());
    await expect.poll(() => answer.asked).toEqual(["confirm", "confirm"]);
    await expect(page).toHaveURL(path);
    await page.evaluate(() => void setTimeout(() => location.reload()));
    await expect.poll(() => answer.asked).toEqual(["confirm", "confirm", "beforeunload"]);
    await expect(field(page, "Title")).toHaveValue("Unsaved");

    await button(page, "Save Changes").click();
    await expect(page.getByText("Content updated successfully")).toBeVisible();
    await link(page, "Profile").first().click();
    await expect(page).toHaveTitle("Profile");
    expect(answer.asked).toHaveLength(3);

    await field(page, "Description").fill("Not wanted");
    answer.yes = true;
    await link(page, "Content").first().click();
    await expect(page).toHaveTitle("Content");
    expect(answer.asked).toHaveLength(4);
  });
});

test("what is typed while a save is on its way stays, and can be saved next", async ({
  page,
  user,
}) => {
  const id = await site.upload(user);
  await visit(page, `/dashboard/content/${id}`);
  const typed = Promise.withResolvers<undefined>();
  await page.route(/_data=/, (route) => typed.promise.then(() => route.continue()));

  await field(page, "Description").fill("First ");
  await button(page, "Save Changes").click();
  await expect(button(page, "Saving Changes...")).toBeVisible();
  await field(page, "Description").fill("First and second");
  typed.resolve(undefined);
  await expect(page.getByText("Content updated successfully")).toBeVisible();
  await button(page, "Save Changes").click();

  await expect.poll(async () => (await site.video(user, id)).description).toBe("First and second");
});

test("watching the preview does not make a save change the thumbnail", async ({ page, user }) => {
  await visit(page, `/dashboard/content/${(await site.makeVideo(user))._id}`);
  await page.locator("video").evaluate((video: HTMLVideoElement) => (video.currentTime = 2));
  await expect(field(page, "Thumbnail from frame")).toHaveValue("0:02.00");

  await button(page, "Save Changes").click();
  await expect(page.getByText("Content updated successfully", { exact: true })).toBeVisible();
  await button(page, "Use Frame").click();
  await expect(page.getByText(/thumbnail (updated|will change)/i)).toBeVisible();
});

test("the Schedule panel stays open while a refused time is corrected", async ({ page, user }) => {
  await visit(page, `/dashboard/content/${(await site.makeVideo(user))._id}`);
  await page.getByText("Go Public at a set time").click();
  await field(page, "Publish at").fill("2020-01-01T09:00");
  await button(page, "Save Changes").click();
  await expect(page.getByRole("alert")).toContainText("That time has passed");

  await field(page, "Publish at").press("ArrowUp");
  await expect(page.getByRole("alert")).toBeHidden();
  await expect(field(page, "Publish at")).toBeVisible();

  await field(page, "Publish at").fill(`${NEXT_WEEK}T09:00`);
  await button(page, "Save Changes").click();
  await expect(page.getByRole("radio", { name: /^Private/ })).toBeChecked();
});

test("an open edit of a comment meets a newer one, and keeps both", async ({ page, user }) => {
  const videoId = (await site.makeVideo(user))._id;
  await site.expectOk("POST /post-comment", user, { videoId, comment: "First" });
  const other = await page.context().newPage();
  for (const [tab, words] of [
    [page, "Mine"],
    [other, "Theirs"],
  ] as const) {
    await visit(tab, `/content?id=${videoId}`);
    await tab.getByRole("article").getByRole("link", { name: "Edit" }).click();
    await field(tab, "Your comment").fill(words);
  }
  await button(other, "Save").last().click();
  await expect(other.getByText("Comment updated")).toBeVisible();

  await button(page, "Save").last().click();
  await expect(page.getByRole("alert").first()).toContainText("Your comment is now:Theirs");
  await button(page, "Save").last().click();
  await expect(page.getByText("Comment updated")).toBeVisible();
  await expect(page.getByRole("article")).toContainText("Mine");
});

test("opening another of a comment's forms asks before it drops typing", async ({ page, user }) => {
  const answer = answerDialogs(page);
  const videoId = (await site.makeVideo(user))._id;
  await site.expectOk("POST /post-comment", user, { videoId, comment: "First" });
  await visit(page, `/content?id=${videoId}`);
  const open = (name: string) => page.getByRole("article").getByRole("link", { name }).click();

  await open("Reply");
  await open("Edit");
  await field(page, "Your comment").fill("Second thoughts");
  await open("Reply");
  await expect(field(page, "Your comment")).toHaveValue("Second thoughts");

  answer.yes = true;
  await open("Reply");
  await expect(field(page, "Your reply")).toBeVisible();
  expect(answer.asked).toEqual(["confirm", "confirm"]);
});

test("the audience is chosen at upload, and changed in bulk", async ({ page, user }) => {
  await makeSeller({ Basic: "4.99" }, user);
  await page.setViewportSize(PHONE);
  await visit(page, "/dashboard/upload");
  await page.locator("[name=video]").setInputFiles(await makeClip());
  await page.getByRole("radio", { name: "Buyers" }).check();
  await button(page, "Upload Content").click();
  await expect(page.getByRole("alert")).toHaveText(/^Price must be an amount/);

  await field(page, "Price (USD)").fill("3");
  await button(page, "Upload Content").click();
  await expect(page).toHaveTitle("Edit Content");
  await expect(field(page, "Price (USD)")).toHaveValue("3.00");
  await expect(page.getByText("File uploaded successfully").first()).toBeVisible();
  const id = page.url().split("/").at(-1);

  await visit(page, "/dashboard/content");
  await button(page, "Select all").click();
  await button(page, "Audience").click();
  await page.getByRole("radio", { name: "Members" }).check();
  await button(page, "Set Audience").click();
  await expect(page.getByText("1 video updated")).toBeVisible();
  expect(await site.video(user, id)).toMatchObject({ audience: "members", price: null });
});
