import { expect, type Page } from "@playwright/test";
import { makeClip } from "#tests/support/clips.ts";
import { formOf, site, type User } from "#tests/support/site.ts";
import { PHONE, button, link, logIn, test } from "./support/fixtures.ts";
import { expectToPlay, expectVideo, longClip, videoState, watch } from "./support/video.ts";

let creator: User;
let film: { _id: string };

test.beforeAll(async () => {
  creator = await site.makeUser();
  const description = "0:00 Opening\n0:40 The <middle> & more\n1:20 Finale";
  film = await site.makeVideo(creator, { description }, await longClip());
});

async function choose(page: Page, setting: string, option: string) {
  await page.locator("media-controller").hover();
  await page.getByLabel("Settings").click();
  await page.getByRole("combobox", { name: setting }).selectOption({ label: option });
  await page.keyboard.press("Escape");
}

async function pointOnScrubber(page: Page, fraction: number) {
  const box = await page.locator("media-time-range").boundingBox();
  return { position: { x: (box?.width ?? 0) * fraction, y: 12 } };
}

test("the video plays before any script, and goes on as HLS from the same place", async ({
  page,
}) => {
  const scripts = Promise.withResolvers<undefined>();
  await page.route("**/assets/*.js", (route) => scripts.promise.then(() => route.continue()));
  await page.goto(`/content?id=${film._id}`, { waitUntil: "commit" });
  await expectVideo(page, "time").toBeGreaterThan(3);
  const times = await page.locator("video").evaluateHandle((video: HTMLVideoElement) => {
    const shown: number[] = [];
    const note = () =>
      video.requestVideoFrameCallback((_, frame) => (shown.push(frame.mediaTime), note()));
    note();
    return shown;
  });

  scripts.resolve(undefined);
  await expectVideo(page, "isAdaptive").toBe(true);
  await expectToPlay(page);
  expect(Math.min(...(await times.jsonValue()))).toBeGreaterThan(2.5);
  await expect(page.locator("video")).not.toHaveAttribute("controls");
  await expect(page.locator("canvas")).toHaveCount(0);
});

test("the clock keeps the video's length while it is between sources", async ({ page }) => {
  await watch(page, film._id);
  await expect(page.locator("media-time-display")).toContainText("/ 2:00");

  // Read at once, since the player soon finds its source again.
  const clock = await page.locator("video").evaluate(async (video: HTMLVideoElement) => {
    video.removeAttribute("src");
    video.load();
    await new Promise((done) => video.addEventListener("emptied", () => setTimeout(done)));
    return document.querySelector("media-time-display")?.shadowRoot?.querySelector("slot")
      ?.textContent;
  });
  expect(clock).toMatch(/\/\s2:00/);
});

test("it plays muted where the browser insists, and a press brings the sound", async ({ page }) => {
  // Playwright's own calls count as gestures, so none is made until the player has decided.
  const refused = page.waitForEvent("console", (message) =>
    message.text().includes("Unmuting failed"),
  );
  await page.goto(`/content?id=${film._id}`);
  await refused;
  await expectVideo(page, "isAdaptive").toBe(true);
  await expectToPlay(page);
  await button(page, "Turn sound on").click();
  await expectVideo(page, "muted").toBe(false);
  await expect(button(page, "Turn sound on")).toBeHidden();
});

test("it plays with sound after a click on the site", async ({ page }) => {
  await page.goto(`/user/${creator.username}`);
  await page.locator(`a[href$="${film._id}"]`).click();
  await expectVideo(page, "isAdaptive").toBe(true);
  await expectToPlay(page);
  await expectVideo(page, "muted").toBe(false);
});

test("a click on the scrubber seeks, and hovering previews the frame and chapter", async ({
  page,
}) => {
  await watch(page, film._id);
  const scrubber = page.locator("media-time-range");
  await page.locator("media-controller").hover();
  await expect(async () => {
    await scrubber.hover(await pointOnScrubber(page, 0.45));
    await scrubber.hover(await pointOnScrubber(page, 0.5));
    await expect(page.locator("media-preview-chapter-display")).toContainText(
      "The <middle> & more",
      {
        timeout: 1000,
      },
    );
    await expect(page.locator("media-preview-thumbnail img")).toHaveJSProperty(
      "naturalWidth",
      1920,
      { timeout: 1000 },
    );
  }).toPass({ timeout: 30_000 });

  await scrubber.click(await pointOnScrubber(page, 0.75));
  await expectVideo(page, "time").toBeGreaterThan(88);
  await expectToPlay(page);
});

test("the viewer switches quality and speed, and keeps their place", async ({ page }) => {
  await watch(page, film._id, "&t=30");
  for (const height of [360, 720]) {
    await choose(page, "Quality", `${height}p`);
    await expectVideo(page, "height").toBe(height);
    await expectToPlay(page);
  }
  await choose(page, "Speed", "1.5×");
  await expectVideo(page, "speed").toBe(1.5);
  expect((await videoState(page)).time).toBeGreaterThan(30);
});

test("the usual keys work without a click first, but not while typing", async ({ page, user }) => {
  await watch(page, film._id);
  await expectVideo(page, "paused").toBe(false);
  await page.keyboard.press("k");
  await expectVideo(page, "paused").toBe(true);
  const { time, muted } = await videoState(page);
  await page.keyboard.press("ArrowRight");
  await expectVideo(page, "time").toBeCloseTo(time + 10, 0);
  await page.keyboard.press("m");
  await expectVideo(page, "muted").toBe(!muted);

  await page.getByPlaceholder("Add a comment...").pressSequentially(`k m ${user.username}`);
  expect(await videoState(page)).toMatchObject({ paused: true, muted: !muted });
});

test("a time in the description seeks, and a posted comment does not", async ({ page, user }) => {
  await watch(page, film._id);
  await link(page, "1:20").click();
  await expectVideo(page, "time").toBeGreaterThan(80);
  // The link keeps the focus, and the keys still work.
  await page.keyboard.press(">");
  await expectVideo(page, "speed").toBe(1.25);

  await page.getByPlaceholder("Add a comment...").fill(`From ${user.username}`);
  await button(page, "Post Comment").click();
  await expect(page.getByText("Comment posted successfully")).toBeVisible();
  expect((await videoState(page)).time).toBeGreaterThan(80);
  await expectToPlay(page);
});

test("the player opens picture-in-picture", async ({ page }) => {
  await watch(page, film._id);
  await page.locator("media-controller").hover();
  await page.locator("media-pip-button").click();
  await expect
    .poll(() => page.evaluate(() => document.pictureInPictureElement?.tagName))
    .toBe("VIDEO");
});

test("captions show in the language chosen", async ({ page }) => {
  await logIn(page, creator);
  const captions = new File(
    [Buffer.from("1\n00:00:00,000 --> 00:02:00,000\nCaf\xe9 \x80", "latin1")],
    "fr.srt",
  );
  await page.request.post(`/dashboard/content/${film._id}`, {
    multipart: formOf({ intent: "add-captions", language: "fr", captions }),
  });

  await watch(page, film._id);
  await choose(page, "Captions", "French");
  const shown = () =>
    page
      .locator("video")
      .evaluate((video: HTMLVideoElement) =>
        [...video.textTracks]
          .filter(({ mode }) => mode === "showing")
          .flatMap((track) => [...(track.activeCues ?? [])].map((cue) => (cue as VTTCue).text)),
      );
  await expect.poll(shown).toEqual(["Café €"]);
});

test("the frame is 16:9, except for a portrait video on a phone", async ({ page }) => {
  const portrait = await site.makeVideo(creator, {}, await makeClip({ width: 180, height: 320 }));
  const frame = () => page.locator("media-controller").boundingBox();
  await page.goto(`/content?id=${portrait._id}`);
  expect(await frame()).toMatchObject({ width: 832, height: 468 });
  await page.setViewportSize(PHONE);
  expect(await frame()).toMatchObject({ width: PHONE.width, height: PHONE.height * 0.75 });
});

for (const [width, height] of [
  [1366, 650],
  [844, 390],
]) {
  test(`the whole player is in view and uncovered at ${width}×${height}`, async ({ page }) => {
    await logIn(page, creator);
    await page.setViewportSize({ width, height });
    await page.goto(`/content?id=${film._id}`);
    const [player, tabs] = [
      await page.locator("media-controller").boundingBox(),
      await page.getByRole("navigation", { name: "Main" }).boundingBox(),
    ];
    expect(player.y + player.height).toBeLessThanOrEqual(Math.min(height, tabs.y));
  });
}

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });

  test("a link's time is where the plain video starts", async ({ page }) => {
    await page.goto(`/content?id=${film._id}&t=1m30s`);
    await expectVideo(page, "time").toBeGreaterThan(90);
    await expect(page.locator("video")).toHaveAttribute("controls");
  });
});
