import { randomBytes } from "node:crypto";
import { mkdir, readFile, truncate, writeFile } from "node:fs/promises";
import { expect, type Page, type Route } from "@playwright/test";
import { makeClip } from "#tests/support/clips.ts";
import { site, type User } from "#tests/support/site.ts";
import { PHONE, button, field, link, test, visit } from "./support/fixtures.ts";

const CHUNK = 6 * 1024 * 1024;
const RESUMABLE = "**/upload/resumable/**";

async function scratchPath(name: string) {
  await mkdir(test.info().outputDir, { recursive: true });
  return test.info().outputPath(name);
}

/** A real video of three chunks, most of it a box that players skip. */
async function largeVideo(name = "Holiday.mp4") {
  const padding = randomBytes(CHUNK * 2.5);
  padding.writeUInt32BE(padding.length);
  padding.write("free", 4);
  const path = await scratchPath(name);
  await writeFile(path, Buffer.concat([await readFile(await makeClip()), padding]));
  return path;
}

/** Notes the offset of each chunk, and keeps the second from Storage until the test decides. */
async function holdSecondChunk(page: Page) {
  const offsets: number[] = [];
  const held = Promise.withResolvers<Route>();
  await page.route(RESUMABLE, (route) => {
    if (route.request().method() !== "PATCH") return route.continue();
    offsets.push(Number(route.request().headers()["upload-offset"]));
    return offsets.length === 2 ? held.resolve(route) : route.continue();
  });
  return { offsets, held: held.promise };
}

async function startUpload(page: Page, paths: string | string[]) {
  await visit(page, "/dashboard/upload");
  await page.locator("[name=video]").setInputFiles(paths);
  await button(page, "Upload Content").click();
}

const libraryOf = (user: User) => site.expectOk(`GET /get-user-media-from-uid/${user.id}`, user);

async function expectReady(user: User, ...titles: string[]) {
  const ready = titles.map((title) => ({ title, status: "ready" }));
  await expect.poll(() => libraryOf(user), { timeout: 60_000 }).toMatchObject(ready);
}

test("an upload goes on from where it was after a lost connection", async ({
  page,
  context,
  user,
}) => {
  const { offsets, held } = await holdSecondChunk(page);
  await startUpload(page, await largeVideo());
  const chunk = await held;
  await expect(page.getByText(/Uploading\.\.\. 6 MiB of 15/)).toBeVisible();

  await context.setOffline(true);
  await chunk.abort("internetdisconnected");
  await expect(page.getByText("Connection lost")).toBeVisible();
  await context.setOffline(false);

  await expectReady(user, "Holiday");
  expect(offsets).toEqual([0, CHUNK, CHUNK, 2 * CHUNK]);
});

test("after a reload, choosing the same file continues its upload", async ({ page, user }) => {
  const { offsets, held } = await holdSecondChunk(page);
  const path = await largeVideo();
  await startUpload(page, path);
  await held;
  await expect(page).toHaveURL(/content\//);
  const editUrl = page.url();

  page.once("dialog", (dialog) => dialog.accept());
  await page.reload();
  await link(page, "choose the same file again").click();
  await page.locator("[name=video]").setInputFiles(path);
  await button(page, "Upload Content").click();

  await expect(page).toHaveURL(editUrl);
  await expectReady(user, "Holiday");
  expect(offsets).toEqual([0, CHUNK, CHUNK, 2 * CHUNK]);
});

test("an upload whose token is refused gets a new one and goes on", async ({ page, user }) => {
  const { offsets, held } = await holdSecondChunk(page);
  await startUpload(page, await largeVideo());
  const chunk = await held;

  const renewal = page.waitForRequest("**/resources/supabase-token");
  const headers = chunk.request().headers();
  await chunk.continue({ headers: { ...headers, authorization: `${headers.authorization}x` } });
  await renewal;

  await expectReady(user, "Holiday");
  expect(offsets).toEqual([0, CHUNK, CHUNK, 2 * CHUNK]);
});

test("an upload whose connection hangs, as after a locked phone, is taken up again", async ({
  page,
  user,
}) => {
  await page.clock.install();
  const { offsets, held } = await holdSecondChunk(page);
  await startUpload(page, await largeVideo());
  await held;

  await page.clock.fastForward("10:00");
  await expectReady(user, "Holiday");
  expect(offsets).toEqual([0, CHUNK, CHUNK, 2 * CHUNK]);
});

test("the creator edits and browses during an upload, and the screen stays awake", async ({
  page,
  user,
}) => {
  await page.addInitScript(() => {
    const note = (state: string) => sessionStorage.setItem("screen", state);
    const request = async () => (note("awake"), { release: async () => note("free") });
    Object.defineProperty(navigator, "wakeLock", { value: { request } });
  });
  const screen = () => page.evaluate(() => sessionStorage.getItem("screen"));
  const { held } = await holdSecondChunk(page);
  await startUpload(page, await largeVideo());
  const chunk = await held;

  await field(page, "Title").fill("Named on the way");
  await button(page, "Save Changes").click();
  await expect(page.getByText("Content updated successfully")).toBeVisible();
  await link(page, "Home").click();
  await expect(page.getByRole("progressbar", { name: "Upload of Holiday.mp4" })).toHaveAttribute(
    "aria-valuenow",
    "39",
  );
  expect(await screen()).toBe("awake");

  await chunk.continue();
  await expectReady(user, "Named on the way");
  await expect.poll(screen).toBe("free");
});

test("a slow upload shows its speed and the time left", async ({ page, context, user }) => {
  const network = await context.newCDPSession(page);
  await network.send("Network.emulateNetworkConditions", {
    offline: false,
    latency: 0,
    downloadThroughput: -1,
    uploadThroughput: 300_000,
  });
  await startUpload(page, await largeVideo());
  await expect(
    page.getByText(/ of 15(\.\d)? MiB · [\d.]+ .iB\/s · \d+ (s|min) left/),
  ).toBeVisible();
  expect(await libraryOf(user)).toMatchObject([{ status: "processing" }]);
});

test("cancelling an upload leaves no video", async ({ page, user }) => {
  const { held } = await holdSecondChunk(page);
  await startUpload(page, await largeVideo());
  await held;
  await expect(page).toHaveTitle("Edit Content");
  await button(page, "Cancel Holiday.mp4").click();

  await expect(page).toHaveURL("/dashboard/upload");
  expect(await libraryOf(user)).toEqual([]);
});

for (const then of ["coming back online", "a later visit"]) {
  test(`an upload that is cancelled offline is removed on ${then}`, async ({
    page,
    context,
    user,
  }) => {
    const { held } = await holdSecondChunk(page);
    await startUpload(page, await largeVideo());
    await held;
    await field(page, "Title").fill("Never mind");

    await context.setOffline(true);
    await button(page, "Cancel Holiday.mp4").click();
    await expect(
      page.getByText("Cancelled. The video goes when you are back online."),
    ).toBeVisible();
    if (then === "a later visit") await page.close();
    await context.setOffline(false);

    if (page.isClosed()) await visit(await context.newPage(), "/");
    else await expect(page).toHaveURL("/dashboard/upload");
    await expect.poll(() => libraryOf(user)).toEqual([]);
  });
}

test("deleting a video in mid-upload ends the upload", async ({ page, user }) => {
  const { held } = await holdSecondChunk(page);
  await startUpload(page, await largeVideo());
  await held;
  await link(page, "Delete").click();
  const dropped = page.waitForResponse((response) => response.request().method() === "DELETE");
  await button(page, "Delete Video").click();

  expect((await dropped).status()).toBe(204);
  await expect(page.getByText("No media content found")).toBeVisible();
  await expect(page.getByRole("progressbar")).toBeHidden();
  expect(await libraryOf(user)).toEqual([]);
});

test("on a phone, the end of a page scrolls clear of the uploads", async ({ page, user }) => {
  const { _id } = await site.makeVideo(user);
  await page.setViewportSize(PHONE);
  await holdSecondChunk(page);
  await startUpload(page, [await largeVideo("One.mp4"), await largeVideo("Two.mp4")]);
  await page.locator(`a[href$="${_id}"]`).click();
  await expect(page).toHaveTitle("Edit Content");

  await page.evaluate(() => window.scrollTo(0, document.body.scrollHeight));
  const [last, dock] = [
    await button(page, "Add Captions").boundingBox(),
    await page.getByRole("complementary").boundingBox(),
  ];
  expect(last.y + last.height).toBeLessThan(dock.y);
});

test("several files take their turns", async ({ page, user }) => {
  const { held } = await holdSecondChunk(page);
  await startUpload(page, [await largeVideo("One.mp4"), await largeVideo("Two.mkv")]);
  const chunk = await held;
  await expect(page).toHaveURL("/dashboard/content");
  await expect(page.getByRole("complementary").getByRole("listitem")).toHaveText([
    /One.*Uploading/,
    /Two.*Waiting/,
  ]);

  await chunk.continue();
  await expectReady(user, "Two", "One");
  await expect(page.getByRole("main").locator("img")).toHaveCount(2);
});

test("a file can be dropped, even one that the browser has no type for", async ({ page, user }) => {
  await visit(page, "/dashboard/upload");
  const bytes = [...(await readFile(await makeClip()))];
  const dataTransfer = await page.evaluateHandle((bytes) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], "Camcorder.mts"));
    return transfer;
  }, bytes);
  await page.getByText("Choose a video").dispatchEvent("drop", { dataTransfer });
  await button(page, "Upload Content").click();

  await expect(field(page, "Title")).toHaveValue("Camcorder");
  await expectReady(user, "Camcorder");
});

for (const javaScriptEnabled of [true, false]) {
  test.describe(javaScriptEnabled ? "with JavaScript" : "without JavaScript", () => {
    test.use({ javaScriptEnabled });

    test("no file, an empty one and one past the limit are each refused", async ({
      page,
      user,
    }) => {
      await page.goto("/dashboard/upload");
      await expect(page.getByText("up to 10 GiB, 6 hours")).toBeVisible();
      await button(page, "Upload Content").click();
      await expect(page.getByRole("alert")).toHaveText("Please select a file first");

      const path = await scratchPath("film.mp4");
      await writeFile(path, "");
      for (const [size, cause] of [
        [0, "is empty"],
        [11 * 1024 ** 3, "larger than the limit of 10 GiB"],
      ] as const) {
        // Sparse, so it takes no room.
        await truncate(path, size);
        await page.locator("[name=video]").setInputFiles([]);
        await page.locator("[name=video]").setInputFiles(path);
        await button(page, "Upload Content").click();
        await expect(page.getByRole("alert")).toContainText(cause);
      }
      expect(await libraryOf(user)).toEqual([]);
    });
  });
}
