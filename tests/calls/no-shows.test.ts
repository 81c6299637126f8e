import { describe, expect, test } from "vitest";
import { refundsOf, withBrowser } from "#tests/support/billing.ts";
import { bookPaid, makeHost, startIn } from "#tests/support/calls.ts";
import { sql, supabaseAs } from "#tests/support/database.ts";
import { block, leave, suspend } from "#tests/support/dealings.ts";
import { makeModerator } from "#tests/support/moderators.ts";

const QUEUE = "/moderation/calls";

async function missCall() {
  const host = await makeHost();
  const fan = await bookPaid(host, undefined, { note: "Between us" });
  await startIn(fan.callId, "-1 hour");
  return { host, fan };
}

async function reportMissed() {
  const { host, fan } = await missCall();
  await fan.browser.submit(fan.path, { intent: "no-show", statement: `I waited, ${fan.username}` });
  return { host, fan };
}

const contest = (host, { path }) =>
  host.browser.post(path, { intent: "contest", statement: `I was there, ${host.username}` });

const decide = ({ browser }, { callId }, verdict) =>
  browser.post(QUEUE, { intent: "decide", callId, verdict, reason: "The logs say so" });

const age = ({ callId }, interval) =>
  sql`update no_show_claims set due_at = due_at - ${interval}::interval where call_id = ${callId}`;

async function wait(fan, interval) {
  await age(fan, interval);
  await sql`select private.sweep_calls()`;
}

const textAt = async ({ browser }, path) => (await browser.get(path)).text;
const newsOf = (person) => textAt(person, "/notifications");

/** No refund is made, or on its way. */
async function expectKept(fan) {
  expect(await textAt(fan, fan.path)).not.toMatch(/Being refunded|Refunded/);
  expect(await refundsOf(fan)).toEqual([0]);
}

test("a no-show that is not contested within three days is refunded, and both sides are told", async () => {
  const { host, fan } = await reportMissed();
  expect(await newsOf(host)).toMatch(
    /30-minute call on .* no-show\. The fan gets \$20\.00 back unless you contest it by \w+ \d+, .* UTC/,
  );
  expect(await textAt(host, fan.path)).toContain(`I waited, ${fan.username}`);

  await wait(fan, "71 hours");
  await expectKept(fan);
  await wait(fan, "1 hour");

  await expect.poll(() => refundsOf(fan)).toEqual([2000]);
  expect(await newsOf(fan)).toMatch(
    /30-minute call on .* not contested\. \$20\.00 goes back to you/,
  );
  expect(await newsOf(host)).toContain("$20.00 goes back to the fan");
});

test("reporting again neither moves the deadline nor rewrites the statement", async () => {
  const { host, fan } = await reportMissed();
  await wait(fan, "2 days");

  await fan.browser.submit(fan.path, { intent: "no-show", statement: "Other words" });
  await age(fan, "1 day");

  expect(await textAt(host, fan.path)).not.toContain("Other words");
  expect((await contest(host, fan)).text).toContain("can no longer be contested");
});

test("the creator can accept, which refunds at once, and the fan cannot accept for them", async () => {
  const { host, fan } = await reportMissed();
  expect((await fan.browser.post(fan.path, { intent: "accept" })).status).toBe(404);

  await Promise.all([1, 2].map(() => host.browser.submit(fan.path, { intent: "accept" })));

  await expect.poll(() => refundsOf(fan)).toEqual([2000]);
  expect((await newsOf(fan)).match(/was accepted/g)).toHaveLength(1);
});

test.for([
  ["refund", "was upheld", 2000],
  ["reject", "was not upheld", 0],
])("a moderator sees both sides of a contested one, and can %s", async ([verdict, news, back]) => {
  const [{ host, fan }, moderator] = await Promise.all([reportMissed(), makeModerator()]);
  expect((await decide(moderator, fan, verdict)).status).toBe(409);
  expect((await host.browser.post(fan.path, { intent: "contest" })).errorAt("statement")).toBe(
    "Say what happened",
  );

  await contest(host, fan);
  await wait(fan, "4 days");

  await expectKept(fan);
  expect(await newsOf(fan)).toContain("A moderator will decide");
  expect(await newsOf(moderator)).toContain("contested, for a moderator to decide");
  const queue = await moderator.browser.get(QUEUE);
  expect(queue.text).toContain(`I waited, ${fan.username}`);
  expect(queue.text).toContain(`I was there, ${host.username}`);
  expect(queue.html).not.toContain("Between us");

  expect((await decide(moderator, fan, verdict)).status).toBe(303);
  expect((await decide(moderator, fan, "refund")).text).toContain("no longer awaits a decision");
  await wait(fan, "40 days");

  for (const side of [fan, host]) {
    expect(await newsOf(side)).toMatch(new RegExp(`${news} by a moderator.*The logs say so`));
  }
  if (back) await expect.poll(() => refundsOf(fan)).toEqual([back]);
  else await expectKept(fan);
  expect(await textAt(moderator, QUEUE)).not.toContain(fan.username);
  expect(await textAt(moderator, "/moderation/log")).toContain(`${verdict} no-show`);
});

test("no moderator decides their own call, and one that nobody decides is refunded", async () => {
  const { host, fan } = await reportMissed();
  for (const { email } of [host, fan]) await sql`select private.set_moderator(${email}, true)`;
  await contest(host, fan);

  for (const side of [host, fan]) {
    expect(await textAt(side, QUEUE)).not.toContain(`I waited, ${fan.username}`);
    expect((await decide(side, fan, "reject")).status).toBe(403);
  }
  const stranger = await supabaseAs(await withBrowser());
  expect((await stranger.rpc("list_contested_calls", { page_size: 9 })).status).toBe(403);

  await wait(fan, "30 days");
  await expect.poll(() => refundsOf(fan)).toEqual([2000]);
  expect(await newsOf(fan)).toContain("not decided in time");
});

test("a refund under Earnings closes the claim", async () => {
  const [{ host, fan }, moderator] = await Promise.all([reportMissed(), makeModerator()]);
  await contest(host, fan);

  const refund = (await host.browser.get("/dashboard/earnings")).linkTo("Refund");
  await host.browser.submit(refund, { intent: "refund" });

  await expect
    .poll(() => textAt(fan, fan.path))
    .toContain("closed. The payment of $20.00 has been");
  expect(await textAt(moderator, QUEUE)).not.toContain(fan.username);
});

test("a block keeps their words apart, and hides neither the deadline nor the outcome", async () => {
  const { host, fan } = await missCall();
  await block(host, fan);

  await fan.browser.submit(fan.path, { intent: "no-show", statement: "Angry words" });

  expect(await newsOf(host)).toContain("unless you contest it by");
  expect((await host.browser.get(fan.path)).html).not.toContain("Angry words");
  await wait(fan, "3 days");
  expect(await newsOf(fan)).toContain("goes back to you");
});

describe("the fan is not left waiting", () => {
  test("when the creator leaves before or after the report", async () => {
    const [before, after] = await Promise.all([missCall(), reportMissed()]);
    await Promise.all([leave(before.host), leave(after.host)]);

    expect(await textAt(before.fan, before.fan.path)).toContain("Report a No-show");
    await before.fan.browser.submit(before.fan.path, { intent: "no-show" });

    for (const { fan } of [before, after]) await expect.poll(() => refundsOf(fan)).toEqual([2000]);
  });

  test("when the creator is suspended", async () => {
    const { host, fan } = await reportMissed();
    await suspend(host);

    await wait(fan, "3 days");

    await expect.poll(() => refundsOf(fan)).toEqual([2000]);
  });

  test("when the creator contests and leaves, whose statement stays until the decision", async () => {
    const [{ host, fan }, moderator] = await Promise.all([reportMissed(), makeModerator()]);
    await contest(host, fan);
    await leave(host);
    await expect.poll(() => sql`select from profiles where id = ${host.id}`).toHaveLength(0);
    expect(await textAt(moderator, QUEUE)).toContain(`I was there, ${host.username}`);

    await decide(moderator, fan, "refund");

    await expect.poll(() => refundsOf(fan)).toEqual([2000]);
    const [kept] = await sql`select * from no_show_claims where call_id = ${fan.callId}`;
    expect(kept.creator_statement).toBe("");
  });
});

test("a fan who gave no statement can add one by reporting again", async () => {
  const { host, fan } = await missCall();
  await fan.browser.submit(fan.path, { intent: "no-show" });

  expect(await newsOf(host)).toMatch(/30-minute call on .* unless you contest it by/);
  await fan.browser.submit(fan.path, { intent: "no-show", statement: "My side" });
  expect(await textAt(host, fan.path)).toContain("My side");
  await wait(fan, "3 days");
  await expect.poll(() => refundsOf(fan)).toEqual([2000]);
});
