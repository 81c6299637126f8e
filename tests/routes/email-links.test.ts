import { expect, test } from "vitest";
import { Browser } from "#tests/support/browser.ts";
import { withClaims } from "#tests/support/id-tokens.ts";
import { PASSWORD, site, uniqueEmail } from "#tests/support/site.ts";

const password = "a brand new password";

async function userWithResetLink() {
  const user = await site.makeUser();
  await new Browser().submit("/auth/forgot-password", { email: user.email });
  return { user, link: await site.emailedLink(user.email, "resetPassword") };
}

async function justSignedUp() {
  const [browser, email] = [new Browser(), uniqueEmail()];
  await browser.submit("/signup", { fullName: "Ann", email, password: PASSWORD });
  return { browser, email, link: await site.emailedLink(email, "verifyEmail") };
}

const asksToVerify = async (browser) =>
  (await browser.get("/dashboard")).text.includes("Verify your email");

test("the forgotten password form does not tell who has an account", async () => {
  for (const email of [(await site.makeUser()).email, uniqueEmail()]) {
    const page = await new Browser().submit("/auth/forgot-password", { email });
    expect(page.text).toContain("Check your email");
  }
});

test("a reset link changes the password, and signs that browser in", async () => {
  const { user, link } = await userWithResetLink();
  const logIn = async (password) =>
    (await new Browser().post("/login", { email: user.email, password })).status;

  const page = await new Browser().submit(link, { password });

  expect(page.valueOf("username")).toBe(user.username);
  expect([await logIn(PASSWORD), await logIn(password)]).toEqual([400, 302]);
});

test("neither opening a reset link nor a short password spends it", async () => {
  const { link } = await userWithResetLink();
  const browser = new Browser();

  expect((await browser.get(link)).text).toContain("Choose a new password");
  expect((await browser.post(link, { password: "tiny" })).errorAt("password")).toContain("6");

  expect((await browser.submit(link, { password })).text).toContain("Your password is changed");
});

test("a reset link that is used, made up or of another kind says so before a password is typed", async () => {
  const { link } = await userWithResetLink();
  await new Browser().submit(link, { password });
  const verifying = (await justSignedUp()).link.replace("verifyEmail", "resetPassword");

  for (const dead of [link, `${link}x`, verifying]) {
    const page = await new Browser().get(dead);
    expect(page.text).toContain("This link has expired or was already used.");
    expect(page.linkTo("Ask for a New Link")).toBe("/auth/forgot-password");
    expect(page.html).not.toContain('name="password"');
  }
});

test("a reset link works once", async () => {
  const { link } = await userWithResetLink();
  await new Browser().submit(link, { password });

  const page = await new Browser().post(link, { password });

  expect(page.status).toBe(400);
  expect(page.text).toContain("This link has expired or was already used.");
  expect(page.html).not.toContain(password);
});

test("a reset ends older sessions and bearer tokens, but not newer ones", async () => {
  const { user, link } = await userWithResetLink();
  const browser = await Browser.signedInAs(user);
  const older = withClaims(user, { auth_time: Math.floor(Date.now() / 1000) - 60 });
  const statusFor = async (caller) => (await site.api("GET /supabase-token", caller)).status;
  expect(await statusFor(older)).toBe(200);

  await new Browser().submit(link, { password });

  const newer = await site.firebase("signInWithPassword", { email: user.email, password });
  expect(await browser.isSignedIn()).toBe(false);
  expect([await statusFor(older), await statusFor(newer)]).toEqual([401, 200]);
});

test("an address is verified by posting its link, not by opening it", async () => {
  const { browser, link } = await justSignedUp();

  await new Browser().get(link);
  expect(await asksToVerify(browser)).toBe(true);

  await new Browser().submit(link);
  expect(await asksToVerify(browser)).toBe(false);
});

test("My Account sends the verification link again", async () => {
  const { browser, email, link } = await justSignedUp();

  await browser.submit("/dashboard/profile", { intent: "verify" });

  expect(await site.emailedLink(email, "verifyEmail")).not.toBe(link);
});

test("a token from before the verification does not undo it", async () => {
  const user = await site.makeUser();
  await site.firebase("sendOobCode", { requestType: "VERIFY_EMAIL", idToken: user.idToken });
  await new Browser().submit(await site.emailedLink(user.email, "verifyEmail"));

  expect((await site.expectOk("POST /create-user", user, {})).emailVerified).toBe(true);
});

test("a verification code cannot reset a password", async () => {
  const { link } = await justSignedUp();

  const page = await new Browser().post(link.replace("verifyEmail", "resetPassword"), { password });

  expect(page.status).toBe(400);
});

test.for(["", "?mode=resetPassword", "?mode=other&oobCode=abc"])(
  "the incomplete link /auth/action%s says so",
  async (query) => {
    const page = await new Browser().get(`/auth/action${query}`);

    expect(page.status).toBe(400);
    expect(page.text).toContain("Copy the whole link");
  },
);

test("another account's link names its address, and does not call the viewer's verified", async () => {
  const [ann, bob] = await Promise.all([justSignedUp(), justSignedUp()]);

  const before = await bob.browser.get(ann.link);
  const after = await bob.browser.submit(ann.link);

  expect(before.text).toContain(`Confirm that ${ann.email} is your address`);
  expect(before.text).toContain(`You are signed in as ${bob.email}`);
  expect(after.text).toContain(`${ann.email} is verified`);
  expect(after.text).not.toContain("Your email is verified");
  expect([await asksToVerify(ann.browser), await asksToVerify(bob.browser)]).toEqual([false, true]);
});

test("one's own link names the address too, and says when it is spent", async () => {
  const { browser, email, link } = await justSignedUp();

  expect((await browser.submit(link)).text).toContain(`Your email is verified: ${email}`);
  expect((await browser.get(link)).text).toContain("expired or was already used");
});
