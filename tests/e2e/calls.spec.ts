import { expect } from "@playwright/test";
import { WEEKDAYS } from "#app/features/calls/hours.ts";
import { chargesOf, customerOf, makeSeller, refundsOf } from "#tests/support/billing.ts";
import { LINK, bookPaid, makeHost, slotIn, startIn } from "#tests/support/calls.ts";
import { site } from "#tests/support/site.ts";
import { grantModerator } from "./support/database.ts";
import { PHONE, button, field, link, logIn, test, visit } from "./support/fixtures.ts";

const DAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

// Neither zone changes its clocks: 09:00 in Kolkata is 17:30 of the day before in Honolulu.
test.use({ viewport: PHONE, timezoneId: "Pacific/Honolulu" });

for (const price of ["", "25"]) {
  test(`a ${price ? "paid" : "free"} call is booked, moved and cancelled, across two time zones`, async ({
    page,
    user,
    browser,
  }) => {
    const creator = await makeSeller({});
    await using context = await browser.newContext({ timezoneId: "Asia/Kolkata" });
    const host = await context.newPage();
    await logIn(host, creator);
    await visit(host, "/dashboard/calls/availability");
    await expect(field(host, "Time zone")).toHaveValue(/Asia\/(Calcutta|Kolkata)/);
    await field(host, "Meeting link").fill(LINK);
    for (const day of DAYS) await field(host, day).fill("9-11");
    await field(host, "Price (USD)").fill(price);
    await button(host, "Save Changes").click();
    await expect(host.getByText("Your hours are saved")).toBeVisible();

    await visit(page, `/user/${creator.username}`);
    await link(page, "Schedule Call").click();
    await expect(field(page, "Times are in")).toHaveValue("Pacific/Honolulu");
    const slot = (start: string) =>
      page.locator("label", { has: page.locator(`[value="${start}"]`) });
    await expect(slot(slotIn(4, "03:30"))).toHaveText("5:30 PM");
    await slot(slotIn(4, "03:30")).click();
    await field(page, "Note").fill("About the ridge");
    await button(page, price ? "Pay $25.00 and Book" : "Book Call").click();
    if (price) {
      await button(page, "Pay").click();
      await page.getByRole("link", { name: `Call with ${creator.fullName}` }).click();
    }
    await expect(page.getByText("5:30 – 6:00 PM HST")).toBeVisible();
    await expect(link(page, "Join Call")).toHaveAttribute("href", LINK);
    const path = new URL(page.url()).pathname;

    await visit(host, "/dashboard/calls");
    await host.getByRole("link", { name: "9:00 – 9:30 AM GMT+5:30" }).click();
    await expect(host.getByText("About the ridge")).toBeVisible();

    await link(page, "Move Call").click();
    await slot(slotIn(5, "04:30")).click();
    await button(page, "Move to This Time").click();
    await expect(page.getByText("6:30 – 7:00 PM HST")).toBeVisible();
    await visit(host, path);
    await expect(host.getByText("10:00 – 10:30 AM GMT+5:30")).toBeVisible();

    await page.getByText("Cancel Call…").click();
    await button(page, "Yes, Cancel It").click();
    await expect(page.getByText("Call cancelled")).toBeVisible();
    await expect(link(page, "Join Call")).toBeHidden();
    if (price) {
      const charges = async () => chargesOf(await customerOf(user));
      await expect.poll(charges).toMatchObject([{ amount: 2500, amount_refunded: 2500 }]);
    }

    await context.clearCookies();
    await logIn(host, await site.makeUser());
    expect((await host.goto(path)).status()).toBe(404);
  });
}

test("Back from the checkout keeps a zone that is not the browser's, and the note", async ({
  page,
  user,
}) => {
  const creator = await makeHost();
  await visit(page, `/user/${creator.username}/call?zone=Asia/Tokyo`);
  await page.locator(`[value="${slotIn(3)}"]`).check();
  await field(page, "Note").fill(`From ${user.fullName}`);
  await button(page, "Pay $20.00 and Book").click();
  await expect(page.getByText("6:00 PM GMT+9").first()).toBeVisible();

  await visit(page, await page.getByRole("link", { name: "Back" }).getAttribute("href"));

  await expect(field(page, "Times are in")).toHaveValue("Asia/Tokyo");
  await expect(field(page, "Note")).toHaveValue(`From ${user.fullName}`);
  await expect(page.locator(`[value="${slotIn(3)}"]`)).toBeChecked();
});

test("a move to within a day asks first, and the fan can think again", async ({ page }) => {
  const host = await makeHost(Object.fromEntries(WEEKDAYS.map((day) => [day, "0-24"])));
  const fan = await bookPaid(host);
  await logIn(page, fan);
  await visit(page, `${fan.path}/move`);
  async function moveSoon() {
    await page.getByRole("radio").nth(4).check();
    await button(page, "Move to This Time").click();
    await expect(page.getByText("you get no refund of your $20.00")).toBeVisible();
  }

  await moveSoon();
  await link(page, "Choose Another Time").click();
  await moveSoon();
  await button(page, "Move and Give Up the Refund").click();

  await expect(page.getByText("cancelling gives no refund")).toBeVisible();
});

test("a no-show is reported, contested and decided", async ({ page }) => {
  const [host, moderator] = await Promise.all([makeHost(), site.makeUser()]);
  await grantModerator(moderator);
  const fan = await bookPaid(host);
  await startIn(fan.callId, "-1 hour");
  async function visitAs(person, path: string) {
    await page.context().clearCookies();
    await logIn(page, person);
    await visit(page, path);
  }

  await visitAs(fan, fan.path);
  await field(page, "What happened").fill("I waited for half an hour.");
  await button(page, "Report a No-show").click();
  await expect(page.getByText("You get $20.00 back unless the creator contests")).toBeVisible();

  await visitAs(host, "/notifications");
  await page.getByRole("link", { name: "unless you contest it by" }).click();
  await field(page, "What happened").fill("I was in the room.");
  await button(page, "Contest It").click();
  await expect(page.getByText("No-show contested")).toBeVisible();

  await visitAs(moderator, "/moderation/calls");
  const item = page.getByRole("article").filter({ hasText: fan.username });
  await item.getByLabel("The creator missed it").check();
  await item.getByLabel("Reason").fill("The room stayed empty.");
  await item.getByRole("button", { name: "Decide" }).click();
  await expect(page.getByText("Both sides have been told")).toBeVisible();
  await expect.poll(() => refundsOf(fan)).toEqual([2000]);
});
