import { expect, type Browser, type Page } from "@playwright/test";
import { join, makeSeller, withBrowser } from "#tests/support/billing.ts";
import { site, uniqueWord, type User } from "#tests/support/site.ts";
import { goLive, setUpStream, startEncoder } from "#tests/support/streams.ts";
import { button, field, link, logIn, PHONE, test, visit } from "./support/fixtures.ts";
import { expectToPlay, expectVideo, videoState } from "./support/video.ts";

async function pageFor(browser: Browser, user?: User, options = {}) {
  const page = await (await browser.newContext(options)).newPage();
  if (user) await logIn(page, user);
  return page;
}

const chatOf = (page: Page) => page.getByRole("log");

async function say(page: Page, text: string) {
  await field(page, "Chat message").fill(text);
  await button(page, "Send").click();
}

async function expectLivePicture(page: Page) {
  await expectVideo(page, "isAdaptive").toBe(true);
  await expectToPlay(page);
}

test("a creator goes live, a fan watches and chats, and the recording plays at the same address", async ({
  page: studio,
  user: creator,
  browser,
}) => {
  const title = `On air ${uniqueWord()}`;
  await visit(studio, "/dashboard");
  await link(studio, "Go Live").click();
  await field(studio, "Title").fill(title);
  await button(studio, "Set Up Stream").click();
  await expect(studio.getByText("The stream has not started yet.")).toBeVisible();
  const parts = ["Server", "Stream key"].map((label) => field(studio, label).inputValue());
  const address = (await Promise.all(parts)).join("/");

  const fan = await pageFor(browser, await site.makeUser(), { viewport: PHONE });
  const asked: string[] = [];
  fan.on("request", (request) => asked.push(request.url()));
  await visit(fan, "/");
  await fan.getByRole("heading", { name: "Creators on Live" }).scrollIntoViewIfNeeded();

  await using encoder = await startEncoder(address);
  await expect(studio.getByText("320 × 180")).toBeVisible();
  await expectLivePicture(studio);
  expect((await videoState(studio)).muted).toBe(true);

  // Home was open before it began.
  const tile = fan.getByRole("link").filter({ hasText: title });
  await expect(tile).toContainText("LIVE");
  await expect(tile).toContainText(creator.fullName.split(" ")[1]);
  await tile.click();
  await expectLivePicture(fan);
  const watchedAt = fan.url();
  await expect(studio.getByText("1 viewer", { exact: true })).toBeVisible();

  await say(fan, "Hello <b>there</b>");
  await expect(chatOf(studio)).toContainText("Hello <b>there</b>");
  await expect(field(fan, "Chat message")).toHaveValue("");
  await expect(fan.locator("video")).toBeInViewport({ ratio: 0.9 });
  await say(studio, "Welcome");
  await expect(chatOf(fan)).toContainText("Creator Welcome");
  await chatOf(studio).locator("summary").first().click();
  await chatOf(studio).getByRole("button", { name: "Delete" }).first().click();
  await expect(chatOf(fan)).not.toContainText("Hello");
  // None of that restarted the player.
  expect(asked.filter((url) => url.includes("index.m3u8"))).toHaveLength(1);
  expect(asked.join()).not.toContain(address.split("key=")[1]);

  await studio.getByText("End stream…").click();
  await button(studio, "End stream").click();
  await encoder.exited;
  await expect(fan.getByRole("heading", { name: /Comments/ })).toBeVisible({ timeout: 60_000 });
  await expect(fan.locator("media-time-range")).toBeAttached({ timeout: 60_000 });
  await expectToPlay(fan);
  expect(fan.url()).toBe(watchedAt);

  await visit(fan, "/");
  await expect(fan.getByRole("link").filter({ hasText: title }).first()).not.toContainText("LIVE");
});

test("a members' stream plays for a member, and a non-member gets nothing to read it with", async ({
  page,
  user: stranger,
  browser,
}) => {
  const [creator, member] = await Promise.all([makeSeller(), withBrowser()]);
  await join(member, creator);
  await using stream = await goLive(creator, { audience: "members", tierId: creator.basic.id });

  const seat = await pageFor(browser, member);
  const playlist = seat.waitForRequest(/index\.m3u8/);
  await visit(seat, stream.page);
  await expectLivePicture(seat);
  await say(seat, "For members' eyes");
  await expect(chatOf(seat)).toContainText("Member For members' eyes");
  await seat.close();

  await visit(page, stream.page);
  await expect(page.getByRole("heading", { name: stream.title })).toBeVisible();
  await expect(page.locator("video")).toHaveCount(0);
  expect(await page.content()).not.toMatch(/m3u8|members' eyes/);
  const [withoutToken] = (await playlist).url().split("?");
  expect((await page.request.get(withoutToken)).status()).toBe(401);

  // Joining opens it in the page that was waiting.
  await join(await withBrowser(stranger), creator);
  await expect(page.locator("video")).toHaveCount(1, { timeout: 30_000 });
  await expectLivePicture(page);
});

test("a visitor's player goes on through a drop, and loses a stream that goes Private", async ({
  page,
}) => {
  const creator = await withBrowser();
  await using stream = await goLive(creator);
  await visit(page, stream.page);
  await expectLivePicture(page);
  await expect(link(page, "Log in to chat")).toBeVisible();
  await creator.browser.post(stream.page, { intent: "chat-say", line: "Back in a moment" });
  await expect(chatOf(page)).toContainText("Back in a moment");

  await stream.encoder.stop();
  const waiting = page.getByText("Waiting for the stream.");
  await expect(waiting).toBeVisible();
  await using again = await startEncoder(stream.address, { width: 640, height: 360 });
  await expectVideo(page, "height").toBe(360);
  await expectToPlay(page);
  await expect(waiting).toBeHidden();

  await site.edit(creator, stream.id, { visibility: "Private" });
  await expect(page.getByText("Content not found")).toBeVisible();
  expect(again.isSending()).toBe(true);
});

test("an open page stops saying LIVE when the site has gone silent", async ({ page }) => {
  await using stream = await goLive(await withBrowser());
  await page.clock.install();

  for (const [path, live] of [
    ["/", page.getByRole("link").filter({ hasText: stream.title })],
    [stream.page, page.getByText(/^\d+ viewers?$/)],
  ] as const) {
    await visit(page, path);
    await live.scrollIntoViewIfNeeded();
    await page.route("**/resources/**", (route) => route.abort());
    await page.waitForEvent(
      "requestfailed",
      (request) => request.url().includes("/streams") && request.method() === "GET",
    );
    await page.clock.fastForward(16_000);
    await expect(live).toBeHidden();
    await page.unrouteAll();
    await expect(live).toBeVisible();
  }
});

test("an upright picture stays in view above the chat on a phone, and beside it on a tablet", async ({
  browser,
}) => {
  const creator = await withBrowser();
  await using stream = await goLive(
    creator,
    { visibility: "Unlisted" },
    { width: 180, height: 320 },
  );

  for (const size of [PHONE, { width: 1180, height: 820 }]) {
    const page = await pageFor(browser, creator, { viewport: size });
    await visit(page, stream.page);
    await say(page, `At ${size.width}`);
    await expect(chatOf(page)).toContainText(`At ${size.width}`);
    await expect(page.locator("video")).toBeInViewport({ ratio: 0.9 });
    await page.close();
  }
});

test("a members' stream opens up: a member plays on, and a newcomer gets only what follows", async ({
  browser,
}) => {
  const creator = await makeSeller();
  const fan = await withBrowser();
  await join(fan, creator);
  const audience = { audience: "members", tierId: creator.basic.id };
  await using stream = await goLive(creator, audience);
  const member = await pageFor(browser, fan);
  await visit(member, stream.page);
  await expectLivePicture(member);
  await creator.browser.post(stream.page, { intent: "chat-say", line: "Between ourselves" });
  await expect(chatOf(member)).toContainText("Between ourselves");

  const form = { title: stream.title, visibility: "Public", audience: "everyone" };
  await creator.browser.submit(`/dashboard/content/${stream.id}`, form);
  await creator.browser.post(stream.page, { intent: "chat-say", line: "Welcome, all" });
  const newcomer = await pageFor(browser, undefined, { viewport: PHONE });
  await visit(newcomer, stream.page);

  await expectLivePicture(newcomer);
  await expect(chatOf(newcomer)).toContainText("Welcome, all");
  await expect(chatOf(newcomer)).not.toContainText("Between ourselves");
  await expect(chatOf(member)).toContainText(/Between ourselves.*Welcome, all/);
  await expectToPlay(member);
});

test("on a phone, a creator previews OBS's defaults with the chat in view, and goes live", async ({
  browser,
}) => {
  const creator = await withBrowser();
  const publishAt = new Date(Date.now() + 86_400_000).toISOString().slice(0, 16);
  const stream = await setUpStream(creator, { publishAt, timeZone: "UTC" });
  const clip = { seconds: 25, encoding: "-preset veryfast -g 250" };
  await using _ = await startEncoder(stream.address, clip);
  const [studio, list] = [
    await pageFor(browser, creator, { viewport: PHONE }),
    await pageFor(browser),
  ];
  await visit(list, "/live");
  await visit(studio, stream.studio);

  await expectLivePicture(studio);
  await expect(studio.getByText("LIVE", { exact: true })).toHaveCount(0);
  await expect(studio.locator("video")).toBeInViewport({ ratio: 0.9 });
  await expect(field(studio, "Chat message")).toBeInViewport({ ratio: 1 });
  await button(studio, "Go Live").click();
  await expect(list.getByRole("link").filter({ hasText: stream.title })).toContainText("LIVE");
  await creator.browser.post(`/dashboard/content/${stream.id}/delete`);
});

test("an embed plays a stream", async ({ page }) => {
  await using stream = await goLive(await withBrowser());
  await page.goto(`/embed/${stream.id}?autoplay=1`);
  await expectLivePicture(page);
});

test("without JavaScript, a creator sets up, slows the chat, talks in it and ends the stream", async ({
  browser,
}) => {
  const page = await pageFor(browser, await site.makeUser(), { javaScriptEnabled: false });
  await page.goto("/dashboard/live");
  await field(page, "Title").fill("Plain forms");
  await page.getByText("Unlisted", { exact: true }).click();
  await button(page, "Set Up Stream").click();
  const parts = ["Server", "Stream key"].map((label) => field(page, label).inputValue());
  await using encoder = await startEncoder((await Promise.all(parts)).join("/"));

  await page.getByLabel("Slow mode").selectOption("15");
  await button(page, "Set").click();
  await say(page, "Testing, testing");
  await expect(chatOf(page)).toContainText("Testing, testing");
  await expect(page.getByLabel("Slow mode")).toHaveValue("15");

  await expect(async () => {
    await link(page, "Refresh").click();
    await expect(page.getByText("End stream…")).toBeVisible({ timeout: 500 });
  }).toPass();
  await page.getByText("End stream…").click();
  await button(page, "End stream").click();
  await encoder.exited;
  await expect(page.getByText("End stream…")).toHaveCount(0);
});
