import { expect, test } from "vitest";
import { withBrowser } from "#tests/support/billing.ts";
import { Browser } from "#tests/support/browser.ts";
import { sql } from "#tests/support/database.ts";
import { CHANGE_EMAIL, askToChangeEmail, verifyEmail } from "#tests/support/email-changes.ts";
import { googleAccount } from "#tests/support/firebase-accounts.ts";
import { changeAccount } from "#tests/support/id-tokens.ts";
import { mailTo } from "#tests/support/mail.ts";
import { PASSWORD, site, uniqueEmail, uniqueWord } from "#tests/support/site.ts";

const addressOf = async ({ id }) =>
  (await sql`select email, email_verified from accounts where profile_id = ${id}`.values())[0];

async function noticeTo(email: string) {
  await expect.poll(() => mailTo(email)).toHaveLength(1);
  return (await mailTo(email))[0].text;
}

test("a mistyped address changes once the new one confirms it, and every sign-in ends", async () => {
  const [ann, email] = [await withBrowser(), uniqueEmail()];
  const link = await askToChangeEmail(ann, email);

  expect((await ann.browser.get(link)).text).toContain(`${email} is your new address`);
  expect(await addressOf(ann)).toEqual([ann.email, false]);

  expect((await new Browser().submit(link)).text).toContain(`changed to ${email}`);

  expect(await ann.browser.isSignedIn()).toBe(false);
  expect((await site.api("POST /create-user", ann, {})).status).toBe(401);
  expect(await addressOf(ann)).toEqual([email, true]);
  const again = await Browser.signedInAs({ email });
  expect((await again.get("/dashboard")).valueOf("username")).toBe(ann.username);
  expect((await new Browser().post(link)).status).toBe(400);

  const notice = await noticeTo(ann.email);
  expect(notice).toContain("no longer this one");
  expect(notice).not.toContain(email);
});

test("an old address that was verified is told the new one", async () => {
  const [ann, email] = [await withBrowser(), uniqueEmail()];
  await verifyEmail(ann);

  await ann.browser.submit(await askToChangeEmail(ann, email));

  expect(await noticeTo(ann.email)).toContain(`changed to ${email}`);
});

test("it takes the right password, and an address that is new and free", async () => {
  const [ann, bob] = await Promise.all([withBrowser(), site.makeUser()]);
  const ask = (email, password = PASSWORD) => ann.browser.post(CHANGE_EMAIL, { email, password });

  expect((await ask(uniqueEmail(), "wrong")).errorAt("password")).toContain("not your current");
  expect((await ask(ann.email)).errorAt("email")).toContain("already your address");
  expect((await ask(bob.email)).errorAt("email")).toContain("already has an account");
  expect((await ask("nonsense")).errorAt("email")).toContain("valid email");
});

test("someone with no password confirms with their own Google account, and no other", async () => {
  const [sub, email, browser] = [uniqueWord(), uniqueEmail(), new Browser()];
  const google = await googleAccount({ sub });
  await browser.submit("/auth/google", { refreshToken: google.refreshToken });
  const ask = ({ refreshToken }) =>
    browser.post(CHANGE_EMAIL, { intent: "google", email, refreshToken });

  expect((await ask(await googleAccount())).status).toBe(400);
  expect((await ask(google)).status).toBe(303);
  await browser.submit(await site.emailedLink(email, "verifyAndChangeEmail"));

  const later = await googleAccount({ sub, email: google.email });
  expect((await site.expectOk("POST /create-user", later, {})).email).toBe(email);
});

test("a newer request calls off the link that went to a wrong address", async () => {
  const ann = await withBrowser();
  const astray = await askToChangeEmail(ann, uniqueEmail());
  const meant = await askToChangeEmail(ann, uniqueEmail());

  expect((await new Browser().post(astray)).status).toBe(400);
  expect((await new Browser().post(meant)).status).toBe(303);
});

test("a link from before the owner signed in with Google is refused", async () => {
  const impostor = await withBrowser();
  const link = await askToChangeEmail(impostor, uniqueEmail());
  await site.expectOk("GET /get-chats", await googleAccount({ email: impostor.email }));

  expect((await new Browser().post(link)).status).toBe(400);
  expect(await addressOf(impostor)).toEqual([impostor.email, true]);
});

test("a suspended account cannot change its address, nor another take it once it is barred", async () => {
  const [troll, other] = await Promise.all([withBrowser(), withBrowser()]);
  await verifyEmail(troll);
  await sql`update accounts set suspended_because = 'Spam' where profile_id = ${troll.id}`;
  const ask = ({ browser }, email) => browser.post(CHANGE_EMAIL, { email, password: PASSWORD });

  expect((await ask(troll, uniqueEmail())).status).toBe(403);
  await troll.browser.submit("/dashboard/delete-account", { password: PASSWORD });
  expect((await ask(other, troll.email)).text).toContain("belonged to a suspended account");
});

test("Firebase's link restores the old address, and signs out whoever changed it", async () => {
  const [ann, email] = [await site.makeUser(), uniqueEmail()];
  await changeAccount(ann, { email });
  const thief = await Browser.signedInAs({ email });

  const page = await new Browser().submit(await site.emailedLink(ann.email, "recoverEmail"));

  expect(page.text).toContain(`${ann.email} again`);
  expect(await thief.isSignedIn()).toBe(false);
  expect(await addressOf(ann)).toEqual([ann.email, true]);
});
