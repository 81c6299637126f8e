import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { withBrowser } from "#tests/support/billing.ts";
import { Browser } from "#tests/support/browser.ts";
import { openDiary } from "#tests/support/calls.ts";
import { sql } from "#tests/support/database.ts";
import { askToChangeEmail } from "#tests/support/email-changes.ts";
import { googleAccount } from "#tests/support/firebase-accounts.ts";
import { SEEDED_KEY, seedWaitingStream } from "#tests/support/seeded-streams.ts";
import { PASSWORD, site, uniqueEmail } from "#tests/support/site.ts";

const SETTINGS = "/dashboard/settings";
const password = `${PASSWORD}!`;

const ENDS = {
  "a password change": ({ browser }) =>
    browser.submit(SETTINGS, { intent: "password", currentPassword: PASSWORD, password }),
  "a password reset": async ({ email }) => {
    await site.firebase("sendOobCode", { requestType: "PASSWORD_RESET", email });
    await new Browser().submit(await site.emailedLink(email, "resetPassword"), { password });
  },
  "signing out everywhere": ({ browser }) =>
    browser.submit(SETTINGS, { intent: "sign-out-everywhere" }),
  "a change of address": async (user) =>
    user.browser.submit(await askToChangeEmail(user, uniqueEmail())),
  "a takeover through Google": async ({ email }) => {
    const { refreshToken } = await googleAccount({ email });
    await new Browser().submit("/auth/google", { refreshToken });
  },
};

async function makeKeyHolder() {
  const user = await withBrowser();
  await openDiary(user);
  const [{ feed_key }] = await sql`select feed_key from availability where creator_id = ${user.id}`;
  const stream = await seedWaitingStream(user, { visibility: "Private" });

  async function keysWork() {
    const feed = await new Browser().get(`/feeds/calls/${feed_key}.ics`);
    const [{ refusal }] =
      await sql`select admit_publisher(${stream}, ${SEEDED_KEY}, ${randomUUID()}) as refusal`;
    return { feed: feed.status === 200, stream: refusal === null };
  }
  return { ...user, keysWork };
}

async function kindsToldTo({ id }) {
  const rows = await sql`select kind::text from notifications where recipient_id = ${id}`;
  return rows.map(({ kind }) => kind);
}

test.for(Object.keys(ENDS))("%s ends the calendar's address and the stream keys", async (end) => {
  const user = await makeKeyHolder();
  expect(await user.keysWork()).toEqual({ feed: true, stream: true });

  await ENDS[end](user);

  expect(await user.keysWork()).toEqual({ feed: false, stream: false });
  expect(await kindsToldTo(user)).toEqual(
    expect.arrayContaining(["calendarFeedReplaced", "streamKeysEnded"]),
  );
});

test("one browser's logout ends no key", async () => {
  const user = await makeKeyHolder();

  await user.browser.post("/logout");

  expect(await user.keysWork()).toEqual({ feed: true, stream: true });
});

test("someone who has no key is told of none", async () => {
  const user = await withBrowser();

  await ENDS["signing out everywhere"](user);

  expect(await kindsToldTo(user)).toEqual([]);
});
