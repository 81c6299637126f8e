// What all pages have in common: rows of videos, motion, waiting and dates.
import { expect } from "@playwright/test";
import { site, type User } from "#tests/support/site.ts";
import { button, logIn, test, visit } from "./support/fixtures.ts";

let creator: User;
let video: { _id: string; publishedAt: string };

test.beforeAll(async () => {
  creator = await site.makeUser();
  video = await site.makeVideo(creator);
});

test("a carousel's arrow keeps the focus at the end of its row", async ({ page }) => {
  await Promise.all([1, 2, 3, 4].map(() => site.makeVideo(creator)));
  await visit(page, "/");
  await expect(button(page, "Scroll on")).toBeVisible();
  await page.keyboard.press("Tab");
  await button(page, "Scroll on").focus();

  await page
    .getByRole("list")
    .first()
    .evaluate((row) => row.scrollTo({ left: row.scrollWidth, behavior: "instant" }));

  await expect(button(page, "Scroll back")).toBeVisible();
  await expect(button(page, "Scroll on")).toBeFocused();
});

test("nothing moves for someone who asks for reduced motion", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await logIn(page, creator);
  await visit(page, "/dashboard/settings");
  await button(page, "Save Changes").click();
  await expect(page.getByText("Settings saved")).toBeVisible();

  const moved = await page.evaluate(() =>
    document
      .getAnimations()
      .flatMap(({ effect }) => (effect as KeyframeEffect).getKeyframes())
      .filter((frame) => ["translate", "transform", "scale", "rotate"].some((key) => key in frame)),
  );
  expect(moved).toEqual([]);
});

test("a slow page shows Loading..., and one that fails says so", async ({ page }) => {
  await visit(page, `/content?id=${video._id}`);
  const answer = Promise.withResolvers<undefined>();
  await page.route(/_data=routes%2Fuser/, (route) =>
    answer.promise.then(() => route.fulfill({ status: 502, json: {} })),
  );
  await page.locator('a[href^="/user/"]').first().click();
  await expect(page.getByText("Loading...")).toBeVisible();
  answer.resolve(undefined);
  await expect(page.getByRole("heading", { name: "Failed to load user profile" })).toBeVisible();
});

test.describe("far from the server", () => {
  const [locale, timeZone] = ["de-DE", "Pacific/Kiritimati"];
  test.use({ locale, timezoneId: timeZone });

  test("dates are in the viewer's own zone and form", async ({ page }) => {
    await page.goto(`/content?id=${video._id}`);
    const local = new Date(video.publishedAt).toLocaleDateString(locale, {
      dateStyle: "medium",
      timeZone,
    });
    await expect(page.getByText(`Posted ${local}`)).toBeVisible();
  });
});
