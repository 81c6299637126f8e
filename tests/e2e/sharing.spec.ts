import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect } from "@playwright/test";
import { makeClip } from "#tests/support/clips.ts";
import { site } from "#tests/support/site.ts";
import { violationsIn } from "./support/accessibility.ts";
import { button, field, test, visit } from "./support/fixtures.ts";
import { expectToPlay, expectVideo, videoState } from "./support/video.ts";

const TITLE = `<b>"Fog" &nbsp; ]]>`;

let creator;
let id;

test.beforeAll(async () => {
  creator = await site.makeUser();
  const clip = await makeClip({ seconds: 120, frameRate: 5 });
  id = (await site.makeVideo(creator, { title: TITLE, description: "\u0001" }, clip))._id;
});

test("a viewer copies a link that starts where they are", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await visit(page, `/content?id=${id}&t=65`);
  await expectVideo(page, "isAdaptive").toBe(true);
  await page.locator("video").evaluate((video: HTMLVideoElement) => video.pause());
  const seconds = Math.floor((await videoState(page)).time);

  await button(page, "Share").click();
  await page.getByLabel("Start at 1:").check();
  await button(page, "Copy link").click();

  await expect(button(page, "Copied link")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
    site.url(`/content?id=${id}&t=${seconds}`),
  );
  expect(await violationsIn(page, "dialog[open]")).toEqual([]);
  await page.keyboard.press("Escape");
  await expect(button(page, "Share")).toBeFocused();
});

test("the embed code, had without JavaScript, plays on another site", async ({ browser, page }) => {
  await using plain = await browser.newContext({ javaScriptEnabled: false });
  const watchPage = await plain.newPage();
  await watchPage.goto(site.url(`/content?id=${id}`));
  await button(watchPage, "Share").click();
  await expect(field(watchPage, "Embed code")).toBeVisible();
  const code = await field(watchPage, "Embed code").inputValue();

  // To a browser, localhost is another site than 127.0.0.1.
  const blog = createServer((_, response) => {
    response.writeHead(200, { "Content-Type": "text/html", Connection: "close" }).end(code);
  });
  await once(blog.unref().listen(0, "127.0.0.1"), "listening");
  await page.goto(`http://localhost:${(blog.address() as AddressInfo).port}`);
  blog.close();
  const frame = page.locator("iframe").contentFrame();
  await expect(page.locator("iframe")).toHaveAttribute("title", TITLE);
  const play = frame.getByRole("button", { name: "play", exact: true });
  await expect(play).toBeVisible();
  // Until it is asked to play, it spends none of the reader's data on a stream.
  expect(await videoState(frame)).toMatchObject({ paused: true, muted: false, isAdaptive: false });

  await play.click();
  await expectVideo(frame, "isAdaptive").toBe(true);
  await expectToPlay(frame);
  await frame.getByRole("link").focus();
  const [tab] = await Promise.all([
    page.context().waitForEvent("page"),
    page.keyboard.press("Enter"),
  ]);
  await expect(tab).toHaveURL(site.url(`/content?id=${id}`));
});

test("an embed starts at t, with nothing of the viewer's around it", async ({ page, user }) => {
  const sockets = [];
  page.on("websocket", (socket) => sockets.push(socket.url()));

  await visit(page, `/embed/${id}?t=65&autoplay=1`);
  await expectVideo(page, "isAdaptive").toBe(true);
  await expectToPlay(page);

  expect((await videoState(page)).time).toBeGreaterThan(65);
  expect(await page.content()).not.toContain(user.username);
  await expect(page.getByRole("navigation")).toHaveCount(0);
  expect(sockets).toEqual([]);
});

test("a strict XML parser reads a feed, whatever its text holds", async ({ page, request }) => {
  const feed = await (await request.get(`/feeds/${creator.username}.xml`)).text();

  const read = await page.evaluate((xml) => {
    const tree = new DOMParser().parseFromString(xml, "application/xml");
    return ["parsererror", "item title"].map((name) => tree.querySelector(name)?.textContent);
  }, feed);

  expect(read).toEqual([undefined, TITLE]);
});
