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

const passForWebKit = (page: Page) =>
  page.addInitScript(() => {
    Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
  });

let watchPath: string;

test.beforeAll(async () => {
  const clip = await makeClip({ seconds: 120, frameRate: 5 });
  watchPath = `/content?id=${(await site.makeVideo(await site.makeUser(), {}, clip))._id}`;
});

test.use({ viewport: PHONE, userAgent: IPHONE });
test.beforeEach(({ page }) => withoutFeatures(page));
// The last page's stylesheet may still be on its way.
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

test("a stream that is a little behind speeds up, but not in WebKit, which would unmute and pause it", async ({
  page,
}) => {
  await using stream = await goLive(await withBrowser());
  async function fallBehind() {
    await visit(page, stream.page);
    await expectVideo(page, "isAdaptive").toBe(true);
    await expectToPlay(page);
    await page.locator("video").evaluate((video: HTMLVideoElement) => {
      video.currentTime -= 0.5;
      video.pause();
      setTimeout(() => void video.play(), 1000);
    });
    await expectToPlay(page);
  }

  await fallBehind();
  await expectVideo(page, "speed").toBeGreaterThan(1);

  await passForWebKit(page);
  await fallBehind();
  expect(await videoState(page)).toMatchObject({ paused: false, speed: 1 });
});

test("WebKit is asked for sound without a pause, and gives it after a click", async ({ page }) => {
  await passForWebKit(page);
  // Playwright's own calls count as gestures, so the page reports by itself.
  await page.addInitScript(() => {
    let pauses = 0;
    addEventListener("pause", () => pauses++, { capture: true });
    setInterval(() => {
      const isSilenced = document.body?.innerText.includes("Turn sound on");
      if (isSilenced) console.log(`Silenced after ${pauses} pauses`);
    }, 200);
  });
  const silenced = page.waitForEvent("console", (message) => message.text().startsWith("Silenced"));
  await page.goto(watchPath);
  expect((await silenced).text()).toBe("Silenced after 0 pauses");

  await page.locator("main a[href^='/user/']").first().click();
  await page.waitForURL(/\/user\//);
  await page.locator(`main a[href="${watchPath}"]`).first().click();
  await expectVideo(page, "muted").toBe(false);
  await expectToPlay(page);
});

test("WebKit goes on to HLS if it knows HLS, as Safari does, and otherwise keeps to the MP4", async ({
  page,
}) => {
  await passForWebKit(page);
  for (const knowsHls of [true, false]) {
    await page.addInitScript(
      (answer) => (HTMLMediaElement.prototype.canPlayType = () => answer),
      knowsHls ? "maybe" : "",
    );
    await visit(page, watchPath);
    await page.locator("media-play-button").first().waitFor({ state: "attached" });
    await expectToPlay(page);
    await expectToPlay(page);
    await expectVideo(page, "isAdaptive").toBe(knowsHls);
  }
});
