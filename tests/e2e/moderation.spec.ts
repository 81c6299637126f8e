import { expect, type Browser } from "@playwright/test";
import { withBrowser } from "#tests/support/billing.ts";
import { site, uniqueWord, type User } from "#tests/support/site.ts";
import { goLive } from "#tests/support/streams.ts";
import { expectSound } from "./support/accessibility.ts";
import { grantModerator } from "./support/database.ts";
import { button, field, link, logIn, PHONE, test, visit } from "./support/fixtures.ts";
import { expectToPlay } from "./support/video.ts";

async function moderatorsPage(browser: Browser, moderator: User) {
  await grantModerator(moderator);
  const page = await (await browser.newContext()).newPage();
  await logIn(page, moderator);
  return page;
}

test.use({ viewport: PHONE });

test("a viewer reports a chat line, and it leaves their open chat when a moderator deletes it", async ({
  page,
  browser,
}) => {
  const [creator, troll, fan] = await Promise.all([withBrowser(), withBrowser(), site.makeUser()]);
  const desk = await moderatorsPage(browser, await site.makeUser());
  await using stream = await goLive(creator);
  const words = uniqueWord();
  await troll.browser.submit(stream.page, { intent: "chat-say", line: words });

  await logIn(page, fan);
  await visit(page, stream.page);
  await page.getByLabel(`Options for a message from ${troll.fullName}`).click();
  await link(page, "Report").click();
  await page.getByLabel("Harassment or bullying").check();
  await button(page, "Send Report").click();
  await expect(page.getByText("The moderators have your report")).toBeVisible();
  await visit(page, stream.page);
  await expect(page.getByRole("log")).toContainText(words);

  await visit(desk, "/moderation");
  const report = desk.getByRole("article").filter({ hasText: words });
  await expect(report).toContainText(stream.title);
  await report.getByText("Take down…").click();
  await report.getByRole("button", { name: "Delete Chat Message" }).click();

  await expect(page.getByRole("log")).not.toContainText(words);
  await expectSound(page, "/dashboard/reports");
  await expect(page.getByRole("article")).toContainText("Taken down");
});

test("a moderator takes down a video that they find, and can still play it", async ({
  page,
  user: moderator,
}) => {
  await grantModerator(moderator);
  const { _id } = await site.makeVideo(await site.makeUser());
  await expectSound(page, `/report/video/${_id}`);
  await page.getByText("Take down…").click();
  await field(page, "Reason").fill("A pirated film");
  await button(page, "Take Down Video").click();
  await expect(page).toHaveURL("/moderation/log");

  await visit(page, `/content?id=${_id}`);

  await expect(page.getByText("This video was taken down: A pirated film")).toBeVisible();
  await expectToPlay(page);
  await expect(button(page, "Like")).toBeHidden();
});
