import { expect } from "@playwright/test";
import { Browser } from "#tests/support/browser.ts";
import { PASSWORD, site } from "#tests/support/site.ts";
import { bubbles, chatWith, composer, visitLive } from "./support/chat.ts";
import { button, field, logIn, test } from "./support/fixtures.ts";

const PROMPTLY = { timeout: 5000 };
const SIGNED_OUT = "You have been signed out";

test("a password change hides the chat in a second browser, and the first goes on", async ({
  page,
  browser,
  user,
}) => {
  const chat = await chatWith(user);
  await chat.say(chat.other, "Before");
  await using second = await browser.newPage();
  const frames: string[] = [];
  second.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => frames.push(String(payload))),
  );
  await logIn(second, user);
  await visitLive(second, chat.path, "chat");
  await visitLive(page, "/dashboard/settings", "user");

  await field(page, "Current password").fill(PASSWORD);
  await field(page, "New password").fill(`${PASSWORD}!`);
  await button(page, "Change Password").click();
  await expect(page.getByText("Your password is changed")).toBeVisible();

  await expect(second.getByText("Your messages are hidden")).toBeVisible(PROMPTLY);
  await expect(second.getByText(SIGNED_OUT)).toBeVisible();
  await expect(second.getByText("Before")).toHaveCount(0);
  await page.getByRole("navigation", { name: "Main" }).getByText("Messages").click();
  await page.getByRole("link", { name: chat.other.fullName }).click();
  await expect(bubbles(page)).toHaveText(["Before"]);
  await chat.say(chat.other, "Secret");
  await expect(bubbles(page)).toHaveText(["Before", "Secret"], PROMPTLY);
  await expect(page.getByText(SIGNED_OUT)).toBeHidden();
  expect(frames.join()).not.toContain("Secret");
});

test("a hidden chat comes back with its draft for its owner, and for nobody else", async ({
  page,
  user,
}) => {
  const chat = await chatWith(user);
  await chat.say(chat.other, "Private");
  await visitLive(page, chat.path, "chat");
  await composer(page).fill("A draft");
  async function comeBack() {
    const answered = page.waitForResponse(/resources\/unread/);
    await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    await answered;
  }

  const phone = await Browser.signedInAs(user);
  await phone.post("/dashboard/settings", { intent: "sign-out-everywhere" });
  await expect(page.getByText("Your messages are hidden")).toBeVisible(PROMPTLY);
  await logIn(page, await site.makeUser());
  await comeBack();
  await expect(page.getByText("Your messages are hidden")).toBeVisible();

  await page.context().clearCookies();
  await logIn(page, user);
  await comeBack();
  await expect(bubbles(page)).toHaveText(["Private"]);
  await expect(composer(page)).toHaveValue("A draft");
});

for (const javaScriptEnabled of [true, false]) {
  test.describe(javaScriptEnabled ? "with JavaScript" : "without JavaScript", () => {
    test.use({ javaScriptEnabled });

    test("Back after logout gives Login", async ({ page, user }) => {
      const chat = await chatWith(user);
      await chat.say(chat.other, "Private");
      await page.goto(chat.path);
      await page.goto("/dashboard/settings");
      await button(page, "Logout").click();
      await expect(page).toHaveURL("/");

      for (const path of ["/dashboard/settings", chat.path]) {
        await page.goBack();
        await expect(page).toHaveURL(`/login?${new URLSearchParams({ redirectTo: path })}`);
      }
      await expect(page.getByText("Private")).toHaveCount(0);
    });
  });
}

test("Back in a tab that stayed open during the logout gives Login too", async ({ page, user }) => {
  const chat = await chatWith(user);
  await visitLive(page, "/messages", "user");
  await page.getByRole("link", { name: chat.other.fullName }).click();
  await expect(composer(page)).toBeVisible();

  await page.request.post("/logout");
  await expect(page.getByText(SIGNED_OUT)).toBeVisible(PROMPTLY);
  await page.goBack();

  await expect(page).toHaveURL(/\/login/);
});

// Chromium keeps no such page, so the test sends the events of a browser that does.
test("a page from the back-forward cache shows only while its viewer is signed in", async ({
  page,
  context,
  user,
}) => {
  const send = (type: string) =>
    page.evaluate(
      (name) => dispatchEvent(new PageTransitionEvent(name, { persisted: true })),
      type,
    );
  await visitLive(page, "/dashboard/profile", "user");
  await field(page, "Description").fill(`By ${user.fullName}`);

  await send("pagehide");
  await expect(page.getByRole("main")).toBeHidden();
  await send("pageshow");
  await expect(page.getByRole("main")).toBeVisible();
  await expect(field(page, "Description")).toHaveValue(`By ${user.fullName}`);

  await send("pagehide");
  await context.clearCookies();
  await send("pageshow");
  await expect(page).toHaveURL(/\/login/);
});
