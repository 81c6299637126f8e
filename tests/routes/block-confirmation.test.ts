import { expect, test } from "vitest";
import { makeSeller, payAt, refundsOf, withBrowser } from "#tests/support/billing.ts";
import { askToBook, openDiary, slotIn } from "#tests/support/calls.ts";
import { comment } from "#tests/support/comments.ts";
import { seedVideo, sql } from "#tests/support/database.ts";
import { makeMember } from "#tests/support/members.ts";
import { seedLine, seedStream } from "#tests/support/seeded-streams.ts";

const pageFor = ({ username }) => `/user/${username}/block`;
const blocksBy = ({ id }) => sql`select from blocks where blocker_id = ${id}`;

test("Block in a live chat asks first, and tells either side of the membership that would end", async () => {
  const creator = await makeSeller();
  const fan = await makeMember(creator);
  const stream = await seedStream(creator);
  await seedLine(creator, stream);
  const watchPage = `/content?id=${stream}`;

  const link = (await fan.browser.get(watchPage)).linkTo("Block");

  expect((await fan.browser.get(link)).text).toMatch(
    /Your Basic membership \(\$4\.99 a month\) stops renewing, and ends on \w+ \d+/,
  );
  expect((await creator.browser.get(pageFor(fan))).text).toContain("Their Basic membership");
  expect(await blocksBy(fan)).toHaveLength(0);
  expect(await fan.renews()).toBe(true);

  expect((await fan.browser.post(link)).location).toBe(watchPage);
  await expect.poll(fan.renews).toBe(false);
});

test("it says of each call whether the money comes back, and keeps to what it said", async () => {
  const [host, fan] = await Promise.all([makeSeller({}), withBrowser()]);
  await openDiary(host, { price: "20" });
  await payAt(fan, await askToBook(fan, host, slotIn(3), { price: "2000" }));
  const early = await fan.browser.get(pageFor(host));
  expect(early.text).toContain("is cancelled. You get $20.00 back.");

  const soon = sql`now() + interval '2 hours'`;
  await sql`
    update calls set starts_at = ${soon}, ends_at = ${soon} + '30 min', busy_until = ${soon} + '30 min'
    where fan_id = ${fan.id}`;
  const late = await fan.browser.post(pageFor(host), { unrefunded: early.valueOf("unrefunded") });

  expect(late.status).toBe(409);
  expect(late.text).toContain("Your $20.00 is not refunded");
  expect(await blocksBy(fan)).toHaveLength(0);
  expect((await host.browser.get(pageFor(fan))).text).toContain("They get $20.00 back.");

  await fan.browser.submit(pageFor(host), { unrefunded: late.valueOf("unrefunded") });
  await fan.browser.get("/billing/return");
  expect(await blocksBy(fan)).toHaveLength(1);
  expect(await refundsOf(fan)).toEqual([0]);
});

test("the report page leads to the same question, which leads nowhere off the site", async () => {
  const [ann, bob] = await Promise.all([withBrowser(), withBrowser()]);

  const { html } = await ann.browser.get(`/report/person/${bob.id}`);
  const { location } = await ann.browser.post(`${pageFor(bob)}?back=//example.com`);

  expect(html).toContain(`href="${pageFor(bob)}?back=`);
  expect(html).not.toContain('value="block"');
  expect(location).toBe(`/user/${bob.username}`);
});

test("it names the tier and the price that are held, with tax and a free month", async () => {
  const creator = await makeSeller();
  const fan = await makeMember(creator, creator.plus);
  await fan.press("switch", { tierId: creator.basic.id, price: "499" });
  await fan.browser.get("/billing/return");
  await sql`update memberships set adds_tax = true, has_free_month = true where fan_id = ${fan.id}`;

  const { text } = await fan.browser.get(pageFor(creator));

  expect(await sql`select tier_id from memberships where fan_id = ${fan.id}`).toEqual([
    { tier_id: creator.basic.id },
  ]);
  expect(text).toContain("Your Plus membership ($9.99 + tax a month) stops renewing");
  expect(text).toContain("You lose the free month");
  expect((await creator.browser.get(pageFor(fan))).text).toContain("They lose the free month");
});

test("a creator is offered to report the chat lines that a block deletes, and lands on a page that exists", async () => {
  const [creator, troll] = await Promise.all([withBrowser(), withBrowser()]);
  const line = await seedLine(troll, await seedStream(creator), "A threat");
  await seedLine(troll, await seedStream(troll), "Elsewhere");
  const link = `${pageFor(troll)}?back=/report/line/${line}`;

  const question = await creator.browser.get(link);
  expect(question.text).toContain("your live chat (1 message) is deleted");
  await creator.browser.submit(question.linkTo("Report First"), { reason: "violence" });
  expect((await creator.browser.get(link)).text).not.toContain("Report First");

  expect((await creator.browser.post(link)).location).toBe(`/user/${troll.username}`);
  expect((await creator.browser.get("/dashboard/reports")).text).toContain("A threat");
});

test("it returns to a comment's Report page only while the comment is there", async () => {
  const [creator, troll] = await Promise.all([withBrowser(), withBrowser()]);
  const back = `/report/comment/${await comment(troll, await seedVideo(creator))}`;
  const confirm = (fields) => creator.browser.post(`${pageFor(troll)}?back=${back}`, fields);

  expect((await confirm({})).location).toBe(back);
  expect((await confirm({ deletesComments: "on" })).location).toBe(`/user/${troll.username}`);
});

test("it says that a description can still link to the blocker, who is not notified", async () => {
  const [ann, bob] = await Promise.all([withBrowser(), withBrowser()]);
  expect((await ann.browser.get(pageFor(bob))).text).toMatch(
    /mentions in comments.*link to your page in a description/,
  );
  await ann.browser.submit(pageFor(bob));

  const video = await seedVideo(bob, { description: `Look at @${ann.username}` });

  expect((await bob.browser.get(`/content?id=${video}`)).html).toContain(`>@${ann.username}<`);
  expect(await sql`select from notifications where recipient_id = ${ann.id}`).toHaveLength(0);
});
