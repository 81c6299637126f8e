import { describe, expect, test } from "vitest";
import { withBrowser } from "#tests/support/billing.ts";
import { Browser } from "#tests/support/browser.ts";
import { sql } from "#tests/support/database.ts";
import { block, leave, suspend } from "#tests/support/dealings.ts";
import { CHANGE_EMAIL, askToChangeEmail, verifyEmail } from "#tests/support/email-changes.ts";
import { googleAccount, isKnownToFirebase } from "#tests/support/firebase-accounts.ts";
import { marquee } from "#tests/support/marquee.ts";
import { PASSWORD, site, uniqueWord } from "#tests/support/site.ts";

const DOMAINS = ["bücher.example", "xn--bcher-kva.example"];

const signUp = (email: string) =>
  new Browser().post("/signup", { fullName: "New", email, password: `${PASSWORD}!` });

async function logIn(email: string, password = PASSWORD) {
  const browser = new Browser();
  await browser.post("/login", { email, password });
  return browser;
}

async function accountAt(email: string) {
  const identity = await site.firebase("signUp", { email, password: PASSWORD });
  const { _id, username } = await site.expectOk("POST /create-user", identity, { fullName: "Ann" });
  return withBrowser({ ...identity, id: _id, username });
}

const canWrite = async (user, { username }) =>
  (await site.api("POST /create-chat", user, { otherUsername: username })).status === 200;

describe.for([DOMAINS, DOMAINS.toReversed()])("an account at %s, asked for at %s", (domains) => {
  async function makeAnn() {
    const name = uniqueWord();
    const [stored, other] = domains.map((domain) => `${name}@${domain}`);
    return { ann: await accountAt(stored), other };
  }

  test("logs in, resets its password and is made a moderator", async () => {
    const { ann, other } = await makeAnn();

    const browser = await logIn(other.toUpperCase().normalize("NFD"));
    expect((await browser.get("/dashboard/profile")).html).toContain(ann.username);
    expect(await (await logIn(other, "a wrong password")).isSignedIn()).toBe(false);

    await new Browser().submit("/auth/forgot-password", { email: other });
    expect(await site.emailedLink(ann.email, "resetPassword")).toContain("oobCode");

    const { DATABASE_URL } = process.env;
    const { stdout } = await marquee(["admin", "grant", other], { DATABASE_URL });
    expect(stdout).toContain(`@${ann.username} is a moderator`);
  });

  test("is not made a second time by the form, an app, Google or a change of address", async () => {
    const [{ ann, other }, bob] = await Promise.all([makeAnn(), withBrowser()]);
    const change = { email: other, password: PASSWORD };

    expect((await signUp(other)).errorAt("email")).toContain("already has an account");
    expect(await isKnownToFirebase(other)).toBe(false);
    expect((await bob.browser.post(CHANGE_EMAIL, change)).text).toContain("already has an account");
    expect((await ann.browser.post(CHANGE_EMAIL, change)).text).toContain("already your address");

    const { refreshToken } = await googleAccount({ email: other });
    const byGoogle = await new Browser().post("/auth/google", { screen: "signup", refreshToken });
    expect(byGoogle.text).toContain("already has an account");

    const byApp = await site.firebase("signUp", { email: other, password: PASSWORD });
    expect((await site.api("POST /create-user", byApp, { fullName: "Twin" })).status).toBe(409);
    expect(await (await logIn(other)).isSignedIn()).toBe(true);
  });

  test("is still blocked when it signs up again, or another account changes to it", async () => {
    const [first, second, blocker, bob] = await Promise.all([
      makeAnn(),
      makeAnn(),
      withBrowser(),
      withBrowser(),
    ]);
    for (const { ann } of [first, second]) {
      await block(blocker, ann);
      await leave(ann);
    }

    const again = await accountAt(first.other);
    await bob.browser.submit(await askToChangeEmail(bob, second.other));

    expect(await canWrite(again, blocker)).toBe(false);
    expect(await canWrite(blocker, bob)).toBe(false);
  });

  test("is still barred once it was suspended and deleted", async () => {
    const [{ ann, other }, bob] = await Promise.all([makeAnn(), withBrowser()]);
    await verifyEmail(ann);
    await suspend(ann);
    await leave(ann);

    const change = await bob.browser.post(CHANGE_EMAIL, { email: other, password: PASSWORD });

    for (const { text } of [await signUp(other), change])
      expect(text).toContain("belonged to a suspended account");
  });
});

test("two accounts that were stored in the two spellings each still log in", async () => {
  const name = uniqueWord();
  const [letters, punycode] = DOMAINS.map((domain) => `${name}@${domain}`);
  const [ann, twin] = await Promise.all([accountAt(letters), site.makeUser()]);
  const password = "the twin's own password";
  await site.firebase("update", { idToken: twin.idToken, email: punycode, password });
  await sql`update accounts set email = ${punycode} where profile_id = ${twin.id}`;
  const profileBy = async (...login) =>
    (await (await logIn(...login)).get("/dashboard/profile")).html;

  expect(await profileBy(punycode)).toContain(ann.username);
  expect(await profileBy(letters, password)).toContain(twin.username);
});
