import { expect, test } from "vitest";
import { withBrowser } from "#tests/support/billing.ts";
import { sql } from "#tests/support/database.ts";
import { block, leave } from "#tests/support/dealings.ts";
import { askToChangeEmail, verifyEmail } from "#tests/support/email-changes.ts";
import { makeModerator, report } from "#tests/support/moderators.ts";
import { PASSWORD, site, uniqueEmail } from "#tests/support/site.ts";

const LIST = "/dashboard/blocked";

async function makeBlock({ isVerified = false } = {}) {
  const [ann, bob] = await Promise.all([withBrowser(), withBrowser()]);
  if (isVerified) await verifyEmail(bob);
  await block(ann, bob);
  return { ann, bob };
}

async function signUpAs(email: string) {
  const identity = await site.firebase("signUp", { email, password: PASSWORD });
  const { _id } = await site.expectOk("POST /create-user", identity, { fullName: "New" });
  return withBrowser({ ...identity, id: _id });
}

async function leaveForGood(user) {
  await leave(user);
  await expect.poll(() => sql`select from profiles where id = ${user.id}`).toHaveLength(0);
}

async function changeEmail(user, email: string) {
  await user.browser.submit(await askToChangeEmail(user, email));
  const signIn = await site.firebase("signInWithPassword", { email, password: PASSWORD });
  return withBrowser({ ...user, ...signIn });
}

const canWrite = async (user, { username }) =>
  (await site.api("POST /create-chat", user, { otherUsername: username })).status === 200;

const passDays = ({ id }, days: number) => sql`
  update private.blocked_addresses set expires_at = expires_at - make_interval(days => ${days})
  where blocker_id = ${id}`;

test("someone who deletes their account and signs up again is still blocked, by the blocker alone", async () => {
  const { ann, bob } = await makeBlock();
  await leaveForGood(bob);

  const again = await signUpAs(bob.email);

  expect([await canWrite(again, ann), await canWrite(again, await site.makeUser())]).toEqual([
    false,
    true,
  ]);
  expect((await ann.browser.get(LIST)).text.match(/Unblock \w{3}/g)).toEqual(["Unblock New"]);
});

test("so is another account that changes to the address", async () => {
  const { ann, bob } = await makeBlock();
  await leave(bob);

  expect(await canWrite(await changeEmail(await withBrowser(), bob.email), ann)).toBe(false);
});

test("changing the address first frees neither the old one nor the new", async () => {
  const { ann, bob } = await makeBlock();
  const moved = await changeEmail(bob, uniqueEmail());

  expect(await canWrite(await signUpAs(bob.email), ann)).toBe(false);
  await leave(moved);
  expect(await canWrite(await signUpAs(moved.email), ann)).toBe(false);
});

test("the blocker can lift the block of a deleted account, and nobody else can", async () => {
  const { ann, bob } = await makeBlock();
  await leaveForGood(bob);
  const list = await ann.browser.get(LIST);
  const entry = { id: list.valueOf("personId") };
  expect(list.text).toContain("Unblock Deleted account");

  await block(await withBrowser(), entry, "off");
  expect((await ann.browser.get(LIST)).text).toContain("Unblock Deleted account");

  expect((await block(ann, entry, "off")).text).toContain("blocked nobody");
  expect(await canWrite(await signUpAs(bob.email), ann)).toBe(true);
});

test("unblocking someone forgets the addresses that they gave up", async () => {
  const { ann, bob } = await makeBlock();
  await changeEmail(bob, uniqueEmail());

  await block(ann, bob, "off");

  expect(await canWrite(await signUpAs(bob.email), ann)).toBe(true);
});

test("an address that was never verified is free after 30 days", async () => {
  const { ann, bob } = await makeBlock();
  await leave(bob);

  await passDays(ann, 31);

  expect((await ann.browser.get(LIST)).text).toContain("blocked nobody");
  expect(await canWrite(await signUpAs(bob.email), ann)).toBe(true);
});

test("a verified one stays blocked, even after an unverified account has come and gone", async () => {
  const { ann, bob } = await makeBlock({ isVerified: true });
  await leave(bob);
  await leave(await signUpAs(bob.email));

  await passDays(ann, 3000);

  expect(await canWrite(await signUpAs(bob.email), ann)).toBe(false);
});

test("the blocker can take the address themselves", async () => {
  const { ann, bob } = await makeBlock();
  await leave(bob);

  const moved = await changeEmail(ann, bob.email);

  expect((await site.expectOk("POST /create-user", moved, {})).email).toBe(bob.email);
});

const REPORTS = "/dashboard/reports";

/** Bob deletes his account after Ann has reported him, and before she has blocked him. */
async function outrunBlock({ isVerified = false } = {}) {
  const [ann, bob] = await Promise.all([withBrowser(), withBrowser()]);
  if (isVerified) await verifyEmail(bob);
  const reportId = await report(ann, "person", bob.id);
  await leaveForGood(bob);
  return { ann, bob, reportId };
}

test.for([true, false])(
  "a reporter blocks the address of a deleted account (verified: %s)",
  async (isVerified) => {
    const { ann, bob, reportId } = await outrunBlock({ isVerified });
    const moderator = await makeModerator();
    await moderator.browser.submit("/moderation?index", {
      intent: "uphold",
      reportId,
      reason: "Threats",
    });
    expect((await ann.browser.get(REPORTS)).text).toContain("Block Their Address");
    expect((await moderator.browser.post(REPORTS, { reportId })).status).toBe(404);

    await ann.browser.submit(REPORTS, { reportId });

    expect((await ann.browser.submit(REPORTS, { reportId })).text).toContain(
      "you have blocked its email",
    );
    expect((await ann.browser.get(LIST)).text.match(/Unblock Deleted account/g)).toHaveLength(1);
    const [{ lasts }] = await sql`
    select expires_at > now() + interval '30 days' as lasts from private.blocked_addresses where blocker_id = ${ann.id}`;
    expect(lasts).toBe(isVerified);
    expect(await canWrite(await signUpAs(bob.email), ann)).toBe(false);
  },
);

test("if the address has an account again, the reporter is asked about blocking that", async () => {
  const { ann, bob, reportId } = await outrunBlock();
  const again = await signUpAs(bob.email);

  const { location } = await ann.browser.post(REPORTS, { reportId });

  expect((await ann.browser.get(location)).text).toContain("Block New?");
  expect((await ann.browser.post(location)).location).toBe(REPORTS);
  expect(await canWrite(again, ann)).toBe(false);
});

test.for([true, false])(
  "after 30 days, an open report holds only a verified address (%s)",
  async (isVerified) => {
    const { ann, reportId } = await outrunBlock({ isVerified });

    await sql`update private.reported_addresses set expires_at = expires_at - interval '30 days' where report_id = ${reportId}`;

    expect((await ann.browser.post(REPORTS, { reportId })).status).toBe(isVerified ? 303 : 404);
  },
);
