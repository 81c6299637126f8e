import { expect } from "@playwright/test";
import { buy, customerOf, makeSeller, withBrowser } from "#tests/support/billing.ts";
import { makeClip } from "#tests/support/clips.ts";
import { site } from "#tests/support/site.ts";
import { standIn } from "#tests/support/stripe.ts";
import { PHONE, button, field, link, logIn, test, visit } from "./support/fixtures.ts";
import { expectToPlay, expectVideo } from "./support/video.ts";

test.use({ viewport: PHONE });

test("a fan is locked out, pays, watches, cancels, and is locked out when the month ends", async ({
  page,
  user,
}) => {
  const creator = await makeSeller();
  const forMembers = { audience: "members", tierId: creator.basic.id };
  const film = await site.makeVideo(creator, forMembers, await makeClip({ seconds: 20 }));
  const watchPage = `/content?id=${film._id}`;
  const played: string[] = [];
  page.on("request", (request) => /\.(mp4|m3u8)/.test(request.url()) && played.push(request.url()));

  await visit(page, watchPage);
  await expect(page.getByText("For members, from Basic up")).toBeVisible();
  expect(played).toEqual([]);

  await link(page, "Join from $4.99 a month").click();
  await button(page, "Join Basic").click();
  await expect(page.getByRole("heading", { name: "Test payment: no money moves" })).toBeVisible();
  await button(page, "Pay").click();
  await expectVideo(page, "isAdaptive").toBe(true);
  await expectToPlay(page);
  const playlist = played.find((url) => url.includes("master.m3u8"));

  await visit(page, "/subscriptions");
  await link(page, "Manage Plan").click();
  await button(page, "Cancel Membership").click();
  await expect(page.getByText("Access ends on")).toBeVisible();
  await visit(page, watchPage);
  await expectToPlay(page);

  await standIn.age(await customerOf(user), 32);
  await expect.poll(async () => (await fetch(playlist)).status).toBe(404);
  await visit(page, watchPage);
  await expect(link(page, "Join from $4.99 a month")).toBeVisible();
  await expect(page.locator("video")).toHaveCount(0);
});

test("Subscribe follows for free, and then offers the tiers", async ({ page, user }) => {
  const creator = await makeSeller();
  await visit(page, `/user/${creator.username}`);

  await button(page, "Subscribe").click();
  await link(page, "Join").click();

  await expect(page.getByRole("listitem").filter({ has: button(page, "Join Plus") })).toContainText(
    "$9.99",
  );
  expect(await customerOf(user)).toBeNull();
});

test("a creator puts a price on a video, and is told of one that will not do", async ({ page }) => {
  const creator = await makeSeller();
  const film = await site.makeVideo(creator);
  await logIn(page, creator);
  await visit(page, `/dashboard/content/${film._id}`);

  await field(page, "Buyers").check();
  await field(page, "Price (USD)").fill("2.505");
  await button(page, "Save Changes").click();
  await expect(page.getByText("Price must be an amount from 1.00")).toBeVisible();
  await field(page, "Price (USD)").fill("2.5");
  await button(page, "Save Changes").click();
  await expect(field(page, "Price (USD)")).toHaveValue("2.50");

  await field(page, "Members").check();
  await field(page, "From this tier up").selectOption("Plus");
  await button(page, "Save Changes").click();
  await expect
    .poll(() => site.video(creator, film._id))
    .toMatchObject({ tierId: creator.plus.id, price: null });
});

test("a creator who hides a bought video is offered to stop selling it, and keeps their typing", async ({
  page,
}) => {
  const [creator, buyer] = await Promise.all([makeSeller(), withBrowser()]);
  const film = await site.makeVideo(creator, { audience: "buyers", price: "1000" });
  await buy(buyer, film._id);
  await logIn(page, creator);
  await visit(page, `/dashboard/content/${film._id}`);

  await field(page, "Price (USD)").fill("2");
  await expect(page.getByText("You get $1.64 of $2.00")).toBeVisible();
  await field(page, "Title").fill("Last call");
  await page.getByRole("radio", { name: "Private" }).check();
  await button(page, "Save Changes").click();
  await expect(page.getByText("1 buyer would lose what they paid for")).toBeVisible();
  await page.getByRole("radio", { name: "Stop selling; buyers keep it" }).check();
  await button(page, "Save Changes").click();

  await expect(page.getByText("It is off sale, and its buyers keep it")).toBeVisible();
  expect(await site.video(buyer, film._id)).toMatchObject({
    title: "Last call",
    visibility: "Unlisted",
    locked: false,
  });
});
