import { Key } from "selenium-webdriver";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { Browser } from "#tests/support/browser.ts";
import { makeClip } from "#tests/support/clips.ts";
import { PASSWORD, site, type User } from "#tests/support/site.ts";
import { setUpStream, startEncoder } from "#tests/support/streams.ts";
import { startBrowser } from "./drivers.ts";
import { startObs } from "./obs.ts";
import { SIZES, Tab } from "./tab.ts";

const { BROWSERS, ENCODER } = process.env;
/** Longer than the 8.3 s between OBS's keyframes. */
const LIVE_SECONDS = 10;

const clip = () => makeClip({ seconds: 120, width: 640, height: 360, frameRate: 10 });

let creator: User;
let watchPath: string;

beforeAll(async () => {
  creator = await site.makeUser("Test Creator");
  const video = await site.makeVideo(creator, { title: "Four colours" }, await clip());
  watchPath = `/content?id=${video._id}`;
});

describe.for(BROWSERS.split(","))("%s", (name) => {
  let browser: Awaited<ReturnType<typeof startBrowser>>;
  let tab: Tab;
  let user: User;
  let session: Browser;

  beforeAll(async () => {
    user = await site.makeUser(`Test ${name}`);
    session = await Browser.signedInAs(user);
  });
  afterAll(() => browser?.disposeAsync());

  beforeEach(async ({ task, onTestFailed }) => {
    if (!browser || browser.isHung()) {
      await browser?.disposeAsync();
      browser = await startBrowser(name);
      tab = new Tab(name, browser);
    }
    onTestFailed(async () => {
      if (browser.isHung()) return console.warn(`${name} hung, and will be started again`);
      await tab.screenshot(`failed-${task.name.replaceAll(/\W+/g, "-")}`);
    });
    await tab.setCookies(session.cookies);
    await tab.resize(SIZES.desktop);
  });

  test("signs in from the phone's menu", async () => {
    await tab.setCookies(new Map());
    await tab.visit("/");
    await tab.look("home", ["desktop", "phone"]);
    await tab.press("Open menu");
    await tab.look("menu", ["phone"]);
    await tab.press("Login");
    await tab.type("[name=email]", user.email);
    await tab.type("[name=password]", PASSWORD);
    await tab.look("login");
    expect(await tab.run(() => document.querySelector("script[src*=google]"))).toBeNull();

    await tab.type("[name=password]", Key.ENTER);
    await tab.sees("View your page");
    await tab.look("dashboard");
  });

  test("uploads and publishes a video", async () => {
    await tab.visit("/dashboard/upload");
    await tab.type("[name=video]", await makeClip());
    await tab.look("upload");
    await tab.press("Upload Content");
    await tab.sees("File uploaded successfully");
    await tab.type("[name=description]", `Sent from ${name}`);
    await tab.click("[name=visibility][value=Public]");
    await tab.press("Save Changes");
    await tab.sees("Content updated successfully");

    const id = await tab.run(() => location.pathname.split("/").at(-1));
    expect(await site.processed(user, id)).toMatchObject({
      status: "ready",
      visibility: "Public",
      description: `Sent from ${name}`,
    });
    await tab.visit(`/dashboard/content/${id}`);
    await tab.look("edit");
  });

  test("plays a video, and offers to share it", async () => {
    await tab.visit(watchPath);
    await tab.seesPlaying(2, { isAdaptive: name !== "webkit" });
    await tab.look("watch");

    await tab.press("Share");
    await tab.sees("Embed code");
    await tab.look("share");
    expect(await tab.heightOf("dialog[open]")).toBeLessThan(450);
    await tab.press("Close");
  });

  test("comments", async () => {
    await tab.visit(watchPath);
    await tab.type("[name=comment]", `Bravo from ${name}`);
    await tab.press("Post Comment");
    await tab.sees("Comment posted successfully");
    await tab.sees(`Bravo from ${name}`);
    await tab.look("comment");
  });

  test("sends a message from a box that grows, and gets the answer", async () => {
    const box = "[name=messageText]";
    const text = "A message that is long enough to need several lines. ".repeat(4).trim();
    await tab.visit(`/user/${creator.username}`);
    await tab.look("profile");
    await tab.press("Message");
    const oneLine = await tab.heightOf(box);
    await tab.type(box, text);
    await tab.look("message");
    expect(await tab.heightOf(box)).toBeGreaterThan(oneLine);

    await tab.type(box, Key.ENTER);
    const chatId = await tab.run(() => location.pathname.split("/").at(-1));
    await expect
      .poll(() => site.expectOk(`GET /get-messages/${chatId}`, creator))
      .toContainEqual(expect.objectContaining({ messageText: text }));
    expect(await tab.heightOf(box)).toBe(oneLine);
    await site.expectOk(`POST /send-message/${chatId}`, creator, { messageText: "Thank you!" });
    await tab.sees("Thank you!");
    await tab.look("chat");
  });

  test(`watches a stream from ${ENCODER}, and chats`, async () => {
    const studio = await Browser.signedInAs(creator);
    const stream = await setUpStream({ browser: studio }, { title: `Live from ${ENCODER}` });
    await using running = new AsyncDisposableStack();
    // Deleting it leaves the worker no recording to process.
    running.defer(async () => void (await studio.post(`/dashboard/content/${stream.id}/delete`)));
    running.use(await (ENCODER === "obs" ? startObs : startEncoder)(stream.address));
    await stream.reaches("live", 60);

    await tab.visit(stream.page);
    await tab.seesPlaying(LIVE_SECONDS);
    await tab.type("[aria-label='Chat message']", `Hello from ${name}`, Key.ENTER);
    await tab.sees(`Hello from ${name}`);
    await tab.look("live");
  });
});
