import { expect, type Page } from "@playwright/test";
import { site, uniqueEmail } from "#tests/support/site.ts";
import { button, field, link, test, visit } from "./support/fixtures.ts";

async function openWithGoogleReachable(page: Page, path: string) {
  await page
    .context()
    .route("https://apis.google.com/**", (route) =>
      route.fulfill({ path: "tests/e2e/support/gapi.js" }),
    );
  await visit(page, path);
}

async function openPopup(page: Page, label = "Continue with Google") {
  const opened = page.waitForEvent("popup");
  await button(page, label).click();
  return opened;
}

test("Google's pop-up makes an account, and leads on to the page asked for", async ({ page }) => {
  const email = uniqueEmail();
  await openWithGoogleReachable(page, "/dashboard/profile");
  const popup = await openPopup(page);
  await popup.waitForURL(/handler/);
  await popup.locator("#add-account-button").click();
  await popup.locator("#email-input").fill(email);
  await popup.locator("#display-name-input").fill("Test Googler");
  await popup.locator("#sign-in").click();

  await expect(page).toHaveURL("/dashboard/profile");
  await expect(field(page, "Full name")).toHaveValue("Test Googler");
  await expect(field(page, "Email")).toHaveValue(email);
});

test("the pop-up takes over an unverified account, and then confirms a change of address", async ({
  page,
}) => {
  const [{ email }, newEmail] = [await site.makeUser(), uniqueEmail()];
  await openWithGoogleReachable(page, "/dashboard/change-email");
  const popup = await openPopup(page);
  await popup.waitForURL(/handler/);
  await popup.locator("#add-account-button").click();
  await popup.locator("#email-input").fill(email);
  await popup.locator("#sign-in").click();
  await expect(page.getByText("password was removed")).toBeVisible();

  await field(page, "New email").fill(newEmail);
  const again = await openPopup(page, "Confirm with Google");
  await again.waitForURL(/handler/, { waitUntil: "load" });
  await again.getByText(email).click();
  await expect(page.getByText(`the link that we sent to ${newEmail}`)).toBeVisible();

  await visit(page, await site.emailedLink(newEmail, "verifyAndChangeEmail"));
  await button(page, "Change Email").click();
  await expect(page).toHaveURL("/login");
  await expect(page.getByText(`changed to ${newEmail}`)).toBeVisible();
});

test("a closed pop-up is reported", async ({ page }) => {
  await page.clock.install();
  await openWithGoogleReachable(page, "/signup");
  await (await openPopup(page)).close();
  // Firebase waits some seconds in case a result is still on its way.
  await expect(async () => {
    await page.clock.fastForward(10_000);
    await expect(page.getByRole("alert")).toContainText(
      "Failed to sign up with Google. The pop-up was closed",
      { timeout: 500 },
    );
  }).toPass({ timeout: 30_000 });
});

test("a blocked pop-up is reported", async ({ page }) => {
  await page.addInitScript(() => (window.open = () => null));
  await openWithGoogleReachable(page, "/login");
  await button(page, "Continue with Google").click();
  await expect(page.getByRole("alert")).toContainText(
    "Failed to log in with Google. Your browser blocked the pop-up",
  );
});

test("with no way to Google, the button says so", async ({ page }) => {
  await visit(page, "/login");
  await button(page, "Continue with Google").click();
  await expect(page.getByRole("alert")).toContainText("Google could not be reached");
});

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });

  test("the button explains itself, and leads back", async ({ page }) => {
    await page.goto("/signup");
    await button(page, "Continue with Google").click();
    await expect(page.getByRole("alert")).toContainText("Its pop-up needs JavaScript");
    await link(page, "Back").click();
    await expect(page).toHaveURL("/signup");
  });
});
