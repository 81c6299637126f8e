import { expect, type Page } from "@playwright/test";
import { Browser } from "#tests/support/browser.ts";
import { makeClip } from "#tests/support/clips.ts";
import { site } from "#tests/support/site.ts";
import { link, test } from "./support/fixtures.ts";
import { expectToPlay, expectVideo, videoState, watch } from "./support/video.ts";

let film: { _id: string };

test.beforeAll(async () => {
  const creator = await site.makeUser();
  const description = "0:00 Opening\n0:10 The verse";
  film = await site.makeVideo(creator, { description }, await makeClip({ seconds: 60 }));
  const browser = await Browser.signedInAs(creator);
  for (const language of ["en", "fr"]) {
    const captions = new File(["1\n00:00:00,000 --> 00:01:00,000\nOne line\nand two"], "a.srt");
    await browser.submit(`/dashboard/content/${film._id}`, {
      intent: "add-captions",
      language,
      captions,
    });
  }
});

const shownTracks = (page: Page) =>
  page
    .locator("video")
    .evaluate((video: HTMLVideoElement) =>
      [...video.textTracks]
        .filter(({ mode }) => mode === "showing")
        .map(({ language, activeCues }) => ({ language, line: (activeCues?.[0] as VTTCue)?.line })),
    );

async function pressCaptionsButton(page: Page) {
  await page.locator("media-controller").hover();
  await page.locator("media-captions-button").click();
}

test("a phone has a captions button, and captions stay as they were left, in their language", async ({
  page,
}) => {
  const languages = async () => (await shownTracks(page)).map(({ language }) => language);
  await page.setViewportSize({ width: 360, height: 740 });
  await watch(page, film._id);
  await page.locator("media-controller").hover();
  await page.getByLabel("Settings").click();
  await page.getByRole("combobox", { name: "Captions" }).selectOption("French");
  await page.keyboard.press("Escape");
  await expect(page.locator("media-fullscreen-button")).toBeInViewport({ ratio: 1 });

  await watch(page, film._id);
  await expect.poll(languages).toEqual(["fr"]);
  await pressCaptionsButton(page);
  await expect.poll(languages).toEqual([]);

  await watch(page, film._id);
  expect(await languages()).toEqual([]);
  await pressCaptionsButton(page);
  await expect.poll(languages).toEqual(["fr"]);
});

test("where CSS cannot move captions, as in Firefox, they are placed above the controls", async ({
  page,
}) => {
  await page.addInitScript(() => {
    const { supports } = CSS;
    CSS.supports = (condition: string) => !condition.includes("text-track") && supports(condition);
  });
  await watch(page, film._id);
  const line = async () => (await shownTracks(page))[0]?.line;

  await pressCaptionsButton(page);

  const picture = await page.locator("video").boundingBox();
  const scrubber = await page.locator("media-time-range").boundingBox();
  const scrubberAt = (100 * (scrubber.y + scrubber.height / 2 - picture.y)) / picture.height;
  await expect.poll(line).toEqual(expect.any(Number));
  expect(await line()).toBeLessThan(scrubberAt);
  await page.mouse.move(0, 0);
  await expect.poll(line).toBe("auto");
});

test("a reload after a click on a chapter goes on from where the viewer was", async ({ page }) => {
  await watch(page, film._id);
  await link(page, "0:10").click();
  await expectVideo(page, "time").toBeGreaterThanOrEqual(10);
  await page.locator("video").evaluate((video: HTMLVideoElement) => (video.currentTime = 45));
  await expectToPlay(page);

  await page.reload();
  await expectVideo(page, "isAdaptive").toBe(true);
  expect((await videoState(page)).time).toBeGreaterThan(45);

  // The link itself still leads to the chapter.
  await page.goto("/help");
  await watch(page, film._id, "&t=10");
  expect((await videoState(page)).time).toBeLessThan(45);
});
