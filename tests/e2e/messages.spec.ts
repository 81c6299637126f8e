import { expect } from "@playwright/test";
import postgres from "postgres";
import { site } from "#tests/support/site.ts";
import { bubbles, chatWith, composer, send, visitLive } from "./support/chat.ts";
import { PHONE, button, link, test, visit } from "./support/fixtures.ts";

for (const javaScriptEnabled of [true, false]) {
  test.describe(javaScriptEnabled ? "with JavaScript" : "without JavaScript", () => {
    test.use({ javaScriptEnabled });

    test("a chat starts from a search hit or a profile, and a reload sends nothing twice", async ({
      page,
      user,
    }) => {
      const other = await site.makeUser();
      await page.goto("/messages");
      await expect(page.getByText("Select a conversation to start chatting")).toBeVisible();
      await page.getByPlaceholder("Search users...").fill(other.fullName);
      await page.getByPlaceholder("Search users...").press("Enter");
      await page.getByRole("button", { name: other.fullName }).click();
      await expect(page.getByRole("heading", { name: other.fullName })).toBeVisible();
      await expect(page.getByRole("navigation", { name: "Main" })).toBeHidden();
      const chatUrl = page.url();

      await composer(page).fill(`<b>Hello</b> from ${user.username}`);
      await button(page, "Send").click();
      await expect(page.getByRole("list", { name: "Conversations" })).toContainText(
        "You: <b>Hello</b>",
      );
      await page.reload();
      await expect(bubbles(page)).toHaveText([`<b>Hello</b> from ${user.username}`]);
      await expect(composer(page)).toBeEmpty();

      await page.goto(`/user/${other.username}`);
      await button(page, "Message").click();
      await expect(page).toHaveURL(chatUrl);
    });

    test("a message past 4,000 characters is refused with its text kept", async ({
      page,
      user,
    }) => {
      const chat = await chatWith(user);
      await page.goto(chat.path);
      await composer(page).fill("x".repeat(4001));
      await button(page, "Send").click();
      await expect(page.getByRole("alert")).toHaveText("Message must be at most 4,000 characters");
      await expect(composer(page)).toHaveValue("x".repeat(4001));

      await composer(page).fill("x".repeat(4000));
      await button(page, "Send").click();
      await expect.poll(chat.stored).toEqual(["x".repeat(4000)]);
      await composer(page).fill("x");
      await composer(page).press("Backspace");
      await expect(page.getByRole("alert")).toBeHidden();
    });
  });
}

test("768 px shows one pane, and 769 px both", async ({ page, user }) => {
  await page.goto((await chatWith(user)).path);
  const list = page.getByPlaceholder("Search users...");
  await page.setViewportSize({ width: 769, height: 800 });
  await expect(list).toBeVisible();

  await page.setViewportSize({ width: 768, height: 800 });
  await expect(list).toBeHidden();
  await link(page, "Back to messages").click();
  await expect(list).toBeVisible();
  await expect(page.getByText("Select a conversation")).toBeHidden();
});

test("a chat that fails to load keeps the way back, and loads when the network returns", async ({
  page,
  context,
  user,
}) => {
  const [first, second] = [await chatWith(user), await chatWith(user)];
  await visitLive(page, first.path, "chat");
  await context.setOffline(true);
  await page.getByRole("link", { name: second.other.fullName }).click();
  await expect(page.getByRole("heading", { name: "Failed to load messages" })).toBeVisible();
  await expect(link(page, "Back to messages")).toBeVisible();

  await context.setOffline(false);
  await expect(page.getByRole("heading", { name: second.other.fullName })).toBeVisible();
});

test("a message that cannot go shows in the list, and holds up no other chat", async ({
  page,
  user,
}) => {
  const [stuck, other] = [await chatWith(user), await chatWith(user)];
  await page.route(`**/chats/${stuck.id}/messages`, (route) => route.fulfill({ status: 500 }));
  await visitLive(page, stuck.path, "chat");
  await send(page, "Stuck");
  await expect(page.getByRole("link", { name: "Not sent: Stuck" })).toBeVisible();

  await page.getByRole("link", { name: other.other.fullName }).click();
  await expect(page.getByRole("heading", { name: other.other.fullName })).toBeVisible();
  await send(page, "Free");
  await expect.poll(other.stored).toEqual(["Free"]);

  await page.goto("/dashboard/settings");
  await expect(page.getByText("Logging out discards 1 unsent message.")).toBeVisible();
});

test("Enter sends, but not with Shift, while composing, or with nothing typed", async ({
  page,
  context,
  user,
}) => {
  const chat = await chatWith(user);
  await visitLive(page, chat.path, "chat");
  await send(page, "   ");
  await composer(page).fill("one");
  await composer(page).press("Shift+Enter");

  const input = await context.newCDPSession(page);
  await input.send("Input.imeSetComposition", { text: "に", selectionStart: 1, selectionEnd: 1 });
  await input.send("Input.dispatchKeyEvent", {
    type: "rawKeyDown",
    key: "Enter",
    windowsVirtualKeyCode: 13,
  });
  await input.send("Input.insertText", { text: "二" });
  await composer(page).press("Enter");

  await expect.poll(chat.stored).toEqual(["one\n二"]);
});

test("each chat keeps its own draft, through a reload, until logout", async ({ page, user }) => {
  const [first, second] = [await chatWith(user), await chatWith(user)];
  await visitLive(page, first.path, "chat");
  await composer(page).fill("Half a thought");
  await page.getByRole("link", { name: second.other.fullName }).click();
  await expect(composer(page)).toHaveValue("");
  await page.goto(first.path);
  await expect(composer(page)).toHaveValue("Half a thought");

  const otherTab = await page.context().newPage();
  await visit(otherTab, first.path);
  await expect(composer(otherTab)).toHaveValue("Half a thought");
  await composer(otherTab).press("Enter");
  await expect(composer(page)).toHaveValue("");
  await composer(page).fill("Half a thought");

  await page.goto("/dashboard/settings");
  await button(page, "Logout").click();
  await expect(page).toHaveURL("/");
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain("Half a thought");
});

test("older messages come on scrolling up, and neither they nor a new one move the text", async ({
  page,
  user,
}) => {
  const chat = await chatWith(user);
  const texts = await chat.sayMany(chat.other, 70);
  await site.expectOk(`POST /mark-read/${chat.id}`, user, { seq: 70 });
  const released = Promise.withResolvers<undefined>();
  await page.route(/before=21/, (route) => released.promise.then(() => route.continue()));
  await visitLive(page, chat.path, "chat");
  await expect(bubbles(page).last()).toBeInViewport();

  const reading = page.getByText("Message 25", { exact: true });
  await page.getByRole("log").evaluate((log) => log.scrollTo({ top: -log.scrollHeight }));
  const { y } = await reading.boundingBox();
  released.resolve(undefined);
  await expect(bubbles(page)).toHaveText(texts);
  expect((await reading.boundingBox()).y).toBeCloseTo(y, -0.5);

  await chat.say(chat.other, "A new one\nof two lines");
  await expect(bubbles(page)).toHaveCount(71);
  await expect.poll(async () => (await reading.boundingBox()).y).toBeCloseTo(y, -0.5);

  const unread = async () => (await site.expectOk(`GET /get-chat/${chat.id}`, user)).unreadCount;
  await expect(button(page, "New messages")).toBeVisible();
  expect(await unread()).toBe(1);
  await button(page, "New messages").click();
  await expect(bubbles(page).last()).toBeInViewport();
  await expect.poll(unread).toBe(0);
});

test("a long chat opens at its first unread message, and stays there as the rest come", async ({
  page,
  user,
}) => {
  const chat = await chatWith(user);
  await chat.sayMany(chat.other, 64);
  await site.expectOk(`POST /mark-read/${chat.id}`, user, { seq: 8 });
  await page.setViewportSize(PHONE);
  await visit(page, "/messages");

  await page.locator(`a[href="${chat.path}"]`).click();

  await expect(bubbles(page)).toHaveCount(64);
  await expect(page.getByText("Unread", { exact: true })).toBeInViewport();
  await expect(page.getByText("Message 9", { exact: true })).toBeInViewport();
  await button(page, "New messages").click();
  await expect(bubbles(page).last()).toBeInViewport();
});

test("days are parted, links work, and only a video that the reader may see gets a card", async ({
  page,
  user,
}) => {
  const chat = await chatWith(user);
  const [hidden, shown] = [
    await site.makeVideo(chat.other, { visibility: "Private" }),
    await site.makeVideo(chat.other, { visibility: "Unlisted" }),
  ];
  for (const { _id } of [hidden, shown])
    await chat.say(chat.other, `See ${site.url(`/content?id=${_id}`)}.`);
  const sql = postgres(process.env.DATABASE_URL);
  await sql`update messages set created_at = '2020-06-15 12:00Z' where chat_id = ${chat.id} and seq = 1`;
  await sql.end();

  const askedForHidden = page.waitForResponse(`**/resources/videos/${hidden._id}`);
  await visit(page, chat.path);
  expect(await (await askedForHidden).json()).toBeNull();
  await expect(page.getByRole("log").getByRole("listitem")).toContainText([
    /June 1[56], 2020/,
    "Today",
  ]);
  await expect(link(page, site.url(`/content?id=${hidden._id}`))).toBeVisible();
  await page.getByRole("link", { name: shown.title }).click();
  await expect(page).toHaveTitle(shown.title);
});

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });

  test("links page through a long chat, both ways", async ({ page, user }) => {
    const chat = await chatWith(user);
    const texts = await chat.sayMany(chat.other, 60);
    await site.expectOk(`POST /mark-read/${chat.id}`, user, { seq: 20 });
    await page.goto(chat.path);
    await expect(page.getByText("Message 21", { exact: true })).toBeInViewport();
    await page.goto(chat.path);
    await expect(bubbles(page).last()).toBeInViewport();
    await link(page, "Older messages").click();
    await expect(bubbles(page)).toHaveText(texts.slice(0, 10));
    await link(page, "Newer messages").click();
    await expect(bubbles(page)).toHaveText(texts.slice(10));
  });
});
