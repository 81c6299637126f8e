import { expect } from "@playwright/test";
import { drawing } from "#tests/support/pictures.ts";
import { PASSWORD, site } from "#tests/support/site.ts";
import { button, field, link, test, visit } from "./support/fixtures.ts";

test("pictures are listed, removed, uploaded, made a thumbnail and deleted", async ({
  page,
  user,
}) => {
  const buffer = await drawing().png().toBuffer();
  const file = (name: string, content = buffer) => ({
    name,
    mimeType: "image/png",
    buffer: content,
  });
  const chosen = page.getByRole("list", { name: "Chosen files" }).getByRole("listitem");
  const video = await site.upload(user);
  await visit(page, "/dashboard/media");

  await page.getByLabel("Choose pictures").setInputFiles([file("one.png"), file("two.png")]);
  await page.getByLabel("Choose pictures").setInputFiles(file("notes.png", Buffer.from("Notes")));
  await button(page, "Remove two.png").click();
  await button(page, "Upload 2 file(s)").click();

  await expect(page.getByRole("alert")).toContainText("notes.png: The file is not a picture");
  await expect(page.getByText("1 of 100")).toBeVisible();
  await expect(chosen).toHaveCount(0);

  await visit(page, `/dashboard/content/${video}`);
  await field(page, "Title").fill("Not saved yet");
  await button(page, "Use one.png").click();
  await expect(page.getByText("Thumbnail updated")).toBeVisible();
  await expect(field(page, "Title")).toHaveValue("Not saved yet");

  page.once("dialog", (dialog) => dialog.accept());
  await link(page, "Media").first().click();
  await field(page, "Delete one.png").click();
  await button(page, "Delete Picture").click();
  await expect(page.getByText("No pictures yet")).toBeVisible();
});

test("a toast stays when the page's data is loaded again", async ({ page, user }) => {
  const video = await site.upload(user);
  await visit(page, `/dashboard/content/${video}`);
  const toast = page.getByText("Content updated successfully");
  await button(page, "Save Changes").click();
  await expect(toast).toBeVisible();

  // The menu shows the name from the same data that brings the toasts.
  await site.expectOk("PUT /update-user", user, { fullName: "Renamed", username: user.username });
  await page.getByRole("switch", { name: "Allow comments" }).click();

  await expect(page.getByRole("link", { name: "Renamed View your page" })).toBeVisible();
  await expect(toast).toBeAttached();
});

test("all videos are selected, changed, and deleted after a confirmation", async ({
  page,
  user,
}) => {
  await Promise.all([site.upload(user), site.upload(user)]);
  await visit(page, "/dashboard/content");

  await button(page, "Select all").click();
  await button(page, "Apply").click();
  await expect(page.getByRole("alert")).toHaveText("Choose Private, Unlisted or Public");
  await expect(page.getByText("2 selected")).toBeVisible();
  await page.getByRole("combobox").selectOption("Unlisted");
  await button(page, "Apply").click();
  await expect(page.getByRole("link", { name: /Unlisted/ })).toHaveCount(2);
  await expect(page.getByText("0 selected")).toBeVisible();

  await page.getByRole("checkbox").first().check();
  await button(page, "Delete").click();
  await button(page, "Delete 1 video").click();
  await expect(page.getByRole("link", { name: /Unlisted/ })).toHaveCount(1);
});

test("on a short screen the menu reaches its last section, and a changed password is cleared", async ({
  page,
  user,
}) => {
  await page.setViewportSize({ width: 1024, height: 500 });
  await visit(page, "/dashboard/settings");

  await expect(page.getByText(user.email)).toBeVisible();
  await field(page, "Current password").fill(PASSWORD);
  await field(page, "New password").fill("another good password");
  await button(page, "Change Password").click();
  await expect(page.getByText("Your password is changed")).toBeVisible();
  await expect(field(page, "Current password")).toHaveValue("");

  await expect(link(page, "My Account")).toBeInViewport();
  await link(page, "Rate This App").click();
  await expect(page.getByRole("radio")).toHaveCount(5);
});
