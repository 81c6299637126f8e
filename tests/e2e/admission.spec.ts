import { expect, type Page } from "@playwright/test";
import { makeClip } from "#tests/support/clips.ts";
import { marquee } from "#tests/support/marquee.ts";
import { PASSWORD, uniqueEmail, uniqueWord } from "#tests/support/site.ts";
import { createStack } from "#tests/support/stack.ts";
import { PHONE, button, field, link, test as base } from "./support/fixtures.ts";

const WAYS = {
  "with JavaScript": { javaScriptEnabled: true },
  "on a phone, without JavaScript": { javaScriptEnabled: false, viewport: PHONE },
};

const test = base.extend<object, { guarded: Record<string, string> }>({
  /** The settings of a site that admits and publishes nobody by itself. */
  guarded: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      await using stack = await createStack({ SIGN_UP: "closed", PUBLISHING: "approved" });
      await use(await stack.start());
    },
    { scope: "worker", timeout: 120_000 },
  ],
  baseURL: ({ guarded }, use) => use(guarded.SITE_URL),
});

async function admin({ SITE_URL, DATABASE_URL }, ...args: string[]) {
  const { code, stdout, stderr } = await marquee(["admin", ...args], { SITE_URL, DATABASE_URL });
  expect(code, stderr).toBe(0);
  return stdout.trim();
}

async function signUpAt(page: Page, invitation: string) {
  const person = { fullName: `Test ${uniqueWord()}`, email: uniqueEmail() };
  await page.goto(invitation);
  await field(page, "Full name").fill(person.fullName);
  await field(page, "Email").fill(person.email);
  await field(page, "Password").fill(PASSWORD);
  await button(page, "Sign Up").click();
  await expect(page).toHaveURL("/dashboard");
  return person;
}

for (const [way, options] of Object.entries(WAYS)) {
  test.describe(way, () => {
    test.use(options);

    test("a closed site admits one person by the operator's link", async ({
      page,
      context,
      guarded,
    }) => {
      await page.goto("/signup");
      await expect(page.getByText("Sign-up is closed")).toBeVisible();
      await expect(field(page, "Email")).toBeHidden();

      const invitation = await admin(guarded, "invite");
      await signUpAt(page, invitation);

      await context.clearCookies();
      await page.goto(invitation);
      await expect(page.getByText("was already used")).toBeVisible();
      await expect(field(page, "Email")).toBeHidden();
    });

    test("a creator publishes once a moderator has approved them", async ({
      page,
      browser,
      guarded,
    }) => {
      await using office = await browser.newContext();
      const desk = await office.newPage();
      const moderator = await signUpAt(desk, await admin(guarded, "invite"));
      await admin(guarded, "grant", moderator.email);
      const creator = await signUpAt(page, await admin(guarded, "invite"));
      async function publish() {
        await page.getByRole("radio", { name: /^Public/ }).check();
        await button(page, "Save Changes").click();
      }

      await page.goto("/dashboard/upload");
      await expect(page.getByText("Only approved creators can publish here")).toBeVisible();
      await page.locator("[name=video]").setInputFiles(await makeClip());
      await button(page, "Upload Content").click();
      await expect(page.getByText("File uploaded successfully").first()).toBeVisible();
      await field(page, "Title").fill("Typed with care");
      await publish();
      await expect(page.getByRole("alert").filter({ hasText: "Only approved" })).toBeInViewport();
      await expect(field(page, "Title")).toHaveValue("Typed with care");

      await button(page, "Submit for Approval").click();
      await expect(page.getByText("The moderators can watch this video")).toBeVisible();

      await desk.goto("/moderation/people");
      await link(desk, "Awaiting approval").click();
      await expect(desk).toHaveURL(/waiting/);
      await desk.getByRole("link", { name: creator.fullName }).click();
      await desk.locator("main a[href^='/content']").click();
      await expect(desk.getByText("You are watching as a moderator")).toBeVisible();
      await desk.getByRole("link", { name: /^Moderate @/ }).click();
      await button(desk, "Decline").click();
      await expect(desk.getByText("They were turned down")).toBeVisible();
      await button(desk, "Approve Creator").click();
      await expect(desk.getByText("They may publish.")).toBeVisible();

      await publish();
      await expect(page.getByText("Content updated successfully")).toBeVisible();

      await button(desk, "Withdraw Approval").click();
      await expect(desk.getByText("They were turned down")).toBeVisible();
    });
  });
}
