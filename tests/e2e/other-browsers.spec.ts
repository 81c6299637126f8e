// What Safari lacks or does its own way, brought about in Chromium.
import { expect, type Page } from "@playwright/test";
import { withBrowser } from "#tests/support/billing.ts";
import { makeClip } from "#tests/support/clips.ts";
import { site } from "#tests/support/site.ts";
import { goLive } from "#tests/support/streams.ts";
import { violationsIn } from "./support/accessibility.ts";
import { chatWith, composer } from "./support/chat.ts";
import { button, field, link, PHONE, test, visit } from "./support/fixtures.ts";
import { expectToPlay, expectVideo, videoState } from "./support/video.ts";

const IPHONE =
  "Mozilla/5.0 (iPhone; CPU iPhone OS 16_4 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/16.4 Mobile/15E148 Safari/604.1";

/** A browser ignores a name that it does not know, so a misspelt feature is one that it lacks. */
async function withoutFeatures(page: Page) {
  await page.route(/\/assets\/.*\.css$/, async (route) => {
    const response = await route.fetch();
    const body = (await response.text()).replaceAll(/(field-sizing|scripting):/g, "x-$1:");
    await route.fulfill({ response, body });
  });
}

let watchPath: string;

test.beforeAll(async () => {
  const clip = await makeClip({ seconds: 120, frameRate: 5 });
  watchPath = `/content?id=${(await site.makeVideo(await site.makeUser(), {}, clip))._id}`;
});

test.use({ viewport: PHONE, userAgent: IPHONE });
test.beforeEach(({ page }) => withoutFeatures(page));
// A test can end while its last page still fetches its CSS.
test.afterEach(({ page }) => page.unrouteAll({ behavior: "ignoreErrors" }));

for (const javaScriptEnabled of [true, false]) {
  test.describe(javaScriptEnabled ? "with JavaScript" : "without JavaScript", () => {
    test.use({ javaScriptEnabled });
    const open = (page: Page, path: string) =>
      javaScriptEnabled ? visit(page, path) : page.goto(path);

    test("the Share panel and the visitor's menu open and close with no popover", async ({
      page,
    }) => {
      const panel = page.getByRole("dialog");
      await open(page, watchPath);
      await expect(page.locator("[popover]")).toHaveCount(0);
      await expect(panel).toBeHidden();

      await button(page, "Share").click();
      await field(page, "Link").click();
      const { x, y, width, height } = await panel.boundingBox();
      expect(height).toBeLessThan(PHONE.height / 2);
      if (javaScriptEnabled) expect(await violationsIn(page)).toEqual([]);
      const cross = [x + width - 32, y + 32] as const;
      await page.mouse.click(...cross);
      await expect(panel).toBeHidden();

      await button(page, "Open menu").click();
      await expect(panel).toBeVisible();
      await page.mouse.click(10, 400);
      await expect(panel).toBeHidden();

      await button(page, "Open menu").click();
      await page.setViewportSize({ width: PHONE.height, height: PHONE.width });
      await panel.getByRole("link", { name: "Login" }).click();
      await expect(page).toHaveURL(/\/login/);
      await expect(panel).toBeHidden();
      await link(page, "Forgot your password?").click();
    });

    test("the browser's own file field shows only without JavaScript", async ({ page, user }) => {
      await open(page, "/dashboard/upload");
      const { width } = await page.locator("[name=video]").boundingBox();

      expect(width > 1, `${user.username} sees it`).toBe(!javaScriptEnabled);
    });
  });
}

test("the message box grows with its text and its draft, and shrinks once sent", async ({
  page,
  user,
}) => {
  const height = async () => (await composer(page).boundingBox()).height;
  await visit(page, (await chatWith(user)).path);
  const oneLine = await height();

  await composer(page).fill("One\nTwo\nThree");
  expect(await height()).toBeGreaterThan(oneLine + 40);
  await page.reload();
  await expect.poll(height).toBeGreaterThan(oneLine + 40);

  await button(page, "Send").click();
  await expect.poll(height).toBe(oneLine);
});

test("Google is asked for nothing before the click, which opens the pop-up at once", async ({
  page,
}) => {
  const asked: string[] = [];
  // It never answers, so a pop-up that waited for it would never open.
  await page.route("https://apis.google.com/**", (route) => void asked.push(route.request().url()));
  await page.goto("/login", { waitUntil: "networkidle" });
  expect(asked).toEqual([]);

  await visit(page, "/login");
  await Promise.all([page.waitForEvent("popup"), button(page, "Continue with Google").click()]);
  await expect.poll(() => asked).toHaveLength(1);
});

test.describe("when the browser unmutes and pauses each source at its first frame", () => {
  test.beforeEach(({ page }) =>
    page.addInitScript(() => {
      localStorage.setItem("marquee:muted", "true");
      // Playwright's scripts count as the viewer's touch.
      Object.defineProperty(navigator, "userActivation", { value: {} });
      const meddle = ({ target }: Event) => {
        const video = target as HTMLVideoElement;
        if (!video.currentSrc.startsWith("blob:")) return;
        video.muted = false;
        const pause = () => HTMLMediaElement.prototype.pause.call(video);
        video.addEventListener("playing", pause, { once: true });
      };
      addEventListener("loadeddata", meddle, { capture: true });
    }),
  );

  async function expectToPlayUntilPaused(page: Page, path: string) {
    await visit(page, path);
    await expectVideo(page, "isAdaptive").toBe(true);
    await expectToPlay(page);
    expect(await videoState(page)).toMatchObject({ paused: false, muted: true });

    await page.locator("media-play-button").first().dispatchEvent("click");
    await expect(page.locator("media-controller")).toHaveAttribute("mediapaused");
    expect((await videoState(page)).paused).toBe(true);
  }

  test("a stream plays on in silence, until the viewer pauses it", async ({ page }) => {
    await using stream = await goLive(await withBrowser());
    await expectToPlayUntilPaused(page, stream.page);
  });

  test("so does a video", ({ page }) => expectToPlayUntilPaused(page, watchPath));
});
