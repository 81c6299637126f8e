import { expect } from "@playwright/test";
import { site } from "#tests/support/site.ts";
import { PHONE, button, field, logIn, test } from "./support/fixtures.ts";

test.use({ javaScriptEnabled: false, viewport: PHONE });

test.beforeEach(async ({ page }) => {
  await logIn(page, await site.makeUser());
  await page.goto("/dashboard/delete-account");
});

test("without JavaScript, a field's error far down a page comes into view", async ({ page }) => {
  await field(page, "Password").fill("not the right one");
  await button(page, "Delete My Account").click();

  await expect(page.getByRole("alert")).toContainText("password");
  await expect(page.getByRole("alert")).toBeInViewport({ ratio: 1 });
});

test("without JavaScript, a form's error far down a page comes into view", async ({ page }) => {
  await button(page, "Delete with Google").click();

  await expect(page.getByRole("alert")).toContainText("JavaScript");
  await expect(page.getByRole("alert")).toBeInViewport({ ratio: 1 });
});
