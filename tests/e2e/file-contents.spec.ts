import { expect } from "@playwright/test";
import { makeClip, makeFile } from "#tests/support/clips.ts";
import { site } from "#tests/support/site.ts";
import { violationsIn } from "./support/accessibility.ts";
import { button, link, test, visit } from "./support/fixtures.ts";
import { expectToPlay, expectVideo, watch } from "./support/video.ts";

const CHAPTERS = [
  ";FFMETADATA1",
  "[CHAPTER]\nTIMEBASE=1/1\nSTART=0\nEND=40\ntitle=Kneading",
  "[CHAPTER]\nTIMEBASE=1/1\nSTART=40\nEND=60\ntitle=Baking\n",
].join("\n");

/** A minute with two sound tracks and two chapters. */
async function recording() {
  return makeFile([
    ...["-i", await makeClip({ seconds: 60, frameRate: 5 })],
    ...["-f", "ffmetadata", "-i", `data:text/plain;base64,${btoa(CHAPTERS)}`],
    ...["-map", "0", "-map", "0:a", "-c", "copy"],
    ...["-metadata:s:a:0", "title=Game", "-metadata:s:a:1", "title=Microphone"],
  ]);
}

test("a creator changes the sound while a viewer, who has the file's chapters, watches on", async ({
  page,
  browser,
  user,
}) => {
  const { _id: id } = await site.makeVideo(user, {}, await recording());
  await using viewer = await browser.newPage();
  await watch(viewer, id);
  const chapterCount = () =>
    viewer
      .locator("track[kind=chapters]")
      .evaluate(({ track }: HTMLTrackElement) => track.cues?.length);
  await expect.poll(chapterCount).toBe(2);

  await visit(page, `/dashboard/content/${id}`);
  const preview = await page.locator("video").getAttribute("src");
  await expect(page.getByRole("radio", { name: "Track 1 Game" })).toBeChecked();
  expect(await violationsIn(page)).toEqual([]);
  await page.getByRole("radio", { name: "A mix of tracks 1 and 2" }).check();
  await button(page, "Save Changes").click();

  await expect(page.getByText("viewers hear a mix of tracks 1 and 2")).toBeVisible({
    timeout: 30_000,
  });
  await expect(page.getByRole("radio", { name: "A mix of tracks 1 and 2" })).toBeChecked();
  await expect(page.locator("video")).not.toHaveAttribute("src", preview);

  await link(viewer, "0:40").click();
  await expectVideo(viewer, "time").toBeGreaterThan(40);
  await expectToPlay(viewer);
});

test("the player's clock has the length that the card has, and ends on it", async ({
  page,
  user,
}) => {
  // Media Source makes this one 2.999999 s long.
  const { _id: id } = await site.makeVideo(user, {}, await makeClip({ seconds: 3 }));
  await page.goto(`/user/${user.username}`);
  await expect(page.getByText("0:03")).toBeVisible();

  await watch(page, id);

  await expect(page.locator("media-time-display")).toContainText("0:03 / 0:03");
});
