import { expect } from "@playwright/test";
import { createClient } from "@supabase/supabase-js";
import { Site, site } from "#tests/support/site.ts";
import { createStack } from "#tests/support/stack.ts";
import { bubbles, chatWith, composer, send, visitLive } from "./support/chat.ts";
import { button, logIn, test, visit } from "./support/fixtures.ts";

test("two people see typing, delivery and Seen, and catch up after the gateway is killed", async ({
  browser,
}) => {
  await using stack = await createStack();
  const own = new Site(await stack.start());
  const ann = await own.makeUser();
  const chat = await chatWith(ann, own);
  await using annPage = await browser.newPage({ baseURL: own.url("/") });
  await using bobPage = await browser.newPage({ baseURL: own.url("/") });
  await logIn(annPage, ann);
  await logIn(bobPage, chat.other);
  await visitLive(annPage, chat.path, "chat");
  await visitLive(bobPage, chat.path, "chat");

  async function expectTypingToShow() {
    await expect(async () => {
      await composer(annPage).pressSequentially("typing", { delay: 50 });
      await expect(bobPage.getByText("Typing...", { exact: true })).toBeVisible({ timeout: 500 });
    }).toPass({ timeout: 60_000 });
    await expect(bobPage.getByText("Typing...", { exact: true })).toBeHidden();
  }

  await expectTypingToShow();
  await send(annPage, "Before");
  await expect(bubbles(bobPage)).toHaveText(["Before"]);
  await expect(annPage.getByText("Seen")).toBeVisible();

  // Frozen first, so that these are sent while it cannot answer, however soon it is restarted.
  const gateway = stack.pidOf("gateway");
  process.kill(gateway, "SIGSTOP");
  await send(annPage, "During, one");
  await send(annPage, "During, two");
  process.kill(gateway, "SIGKILL");

  const texts = ["Before", "During, one", "During, two"];
  await expect(bubbles(bobPage)).toHaveText(texts, { timeout: 60_000 });
  await send(bobPage, "After");
  for (const page of [annPage, bobPage])
    await expect(bubbles(page)).toHaveText([...texts, "After"]);
  await expect(annPage.getByRole("listitem").filter({ hasText: "Seen" })).toContainText(
    "During, two",
  );
  expect(await chat.stored()).toEqual([...texts, "After"]);
  await expectTypingToShow();
});

test("120 messages sent while the recipient is offline each show once, in order", async ({
  page,
  context,
  user,
}) => {
  const chat = await chatWith(user);
  let isOffline = false;
  const sockets = [];
  await page.routeWebSocket(/realtime/, (socket) =>
    isOffline ? socket.close() : sockets.push(socket, socket.connectToServer()),
  );
  await visit(page, chat.path);
  await expect.poll(() => sockets.length).toBeGreaterThan(0);

  isOffline = true;
  await context.setOffline(true);
  for (const socket of sockets) await socket.close();
  const texts = await chat.sayMany(chat.other, 120);
  await expect(bubbles(page)).toHaveCount(0);

  isOffline = false;
  await context.setOffline(false);
  await expect(bubbles(page)).toHaveText(texts);
});

test("a tab that Realtime refuses still gets messages", async ({ page, user }) => {
  const chat = await chatWith(user);
  await page.routeWebSocket(/realtime/, (socket) => socket.close());
  const caughtUp = page.waitForResponse(/after=0/);
  await visit(page, chat.path);
  await caughtUp;

  await chat.say(chat.other, "By polling");
  await expect(bubbles(page)).toHaveText(["By polling"]);
});

test("a tab hidden for minutes disconnects, reads nothing, and catches up when shown", async ({
  page,
  user,
}) => {
  const chat = await chatWith(user);
  const setHidden = (hidden: boolean) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  let open = 0;
  page.on("websocket", (socket) => (open++, socket.on("close", () => open--)));
  await page.clock.install();
  await visitLive(page, chat.path, "chat");

  await setHidden(true);
  await page.clock.fastForward("04:00");
  await expect.poll(() => open).toBe(0);
  await chat.say(chat.other, "While you were away");
  const unread = async () => (await site.expectOk(`GET /get-chat/${chat.id}`, user)).unreadCount;
  expect(await unread()).toBe(1);

  await setHidden(false);
  await expect(bubbles(page)).toHaveText(["While you were away"]);
  await expect.poll(unread).toBe(0);
  await expect.poll(() => open).toBe(1);
});

test("a message forged on the chat's channel shows nothing", async ({ page, user }) => {
  const chat = await chatWith(user);
  const real = await chat.say(chat.other, "Real");
  await visitLive(page, chat.path, "chat");

  const { token } = await site.expectOk("GET /supabase-token", chat.other);
  const forger = createClient(process.env.SUPABASE_URL, process.env.SUPABASE_PUBLISHABLE_KEY, {
    accessToken: async () => token,
  });
  await forger.realtime.setAuth();
  const channel = forger.channel(`chat:${chat.id}`, { config: { private: true } });
  expect(await new Promise((resolve) => channel.subscribe(resolve))).toBe("SUBSCRIBED");
  await channel.send({
    type: "broadcast",
    event: "receiveMessage",
    payload: { ...real, seq: 2, clientId: "forged", messageText: "Forged" },
  });
  await channel.send({
    type: "broadcast",
    event: "userTyping",
    payload: { userId: chat.other.id },
  });

  await expect(page.getByText("Typing...", { exact: true })).toBeVisible();
  await forger.removeAllChannels();
  await expect(page.getByText("Forged")).toHaveCount(0);
  // The other side has vanished without a word.
  await expect(page.getByText("Typing...", { exact: true })).toBeHidden();
});

test("a message that fails survives a reload, shows in another tab, and goes by itself", async ({
  page,
  context,
  user,
}) => {
  const chat = await chatWith(user);
  const otherTab = await context.newPage();
  await visit(otherTab, chat.path);
  await visit(page, chat.path);
  await context.route("**/resources/chats/*/messages", (route) => route.abort());

  await send(page, "One");
  await send(page, "Two");
  await expect(button(page, "Retry")).toHaveCount(2);
  await page.reload();
  for (const tab of [page, otherTab])
    await expect(tab.getByText("Failed to send message")).toHaveCount(2);

  await context.setOffline(true);
  await context.unrouteAll();
  await context.setOffline(false);
  await expect.poll(chat.stored).toEqual(["One", "Two"]);
  for (const tab of [page, otherTab]) {
    await expect(tab.getByRole("log").locator("[data-seq] .typed")).toHaveText(["One", "Two"]);
    await expect(bubbles(tab)).toHaveCount(2);
  }
});

test("a message shows at once, and is stored once though the reply to its send is lost", async ({
  page,
  user,
}) => {
  const chat = await chatWith(user);
  const released = Promise.withResolvers<undefined>();
  await visit(page, chat.path);
  await page.route(
    "**/resources/chats/*/messages",
    async (route) => {
      await released.promise;
      await route.fetch();
      await route.abort();
    },
    { times: 1 },
  );

  await send(page, "Only once");
  await expect(page.getByRole("log")).toContainText(/Only once\s*Sending\.\.\./);
  released.resolve(undefined);
  await send(page, "And another");

  await expect.poll(chat.stored, { timeout: 60_000 }).toEqual(["Only once", "And another"]);
  await expect(bubbles(page)).toHaveText(["Only once", "And another"]);
});

test("the list reorders, and the badge counts, as messages come and are read in another tab", async ({
  page,
  context,
  user,
}) => {
  const [first, second] = [await chatWith(user), await chatWith(user)];
  await visitLive(page, "/messages", "user");
  const rows = page.getByRole("list", { name: "Conversations" }).getByRole("listitem");
  const tab = page
    .getByRole("navigation", { name: "Main" })
    .getByRole("link", { name: /Messages/ });
  await expect(rows).toContainText([second.other.fullName, first.other.fullName]);

  await first.sayMany(first.other, 2);
  await expect(rows).toContainText([/Message 2\s*2 unread/, second.other.fullName]);
  await expect(tab).toHaveText("Messages2 unread");

  await (await context.newPage()).goto(first.path);
  await expect(tab).toHaveText("Messages");
  await expect(rows.first()).not.toContainText("unread");
});
