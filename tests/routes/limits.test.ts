import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import postgres from "postgres";
import { beforeAll, beforeEach, expect, test } from "vitest";
import { Browser } from "#tests/support/browser.ts";
import { PASSWORD, Site, formOf, uniqueEmail } from "#tests/support/site.ts";
import { createStack } from "#tests/support/stack.ts";

const MIB = 2 ** 20;
const HELLO = { messageText: "Hello" };

let site;
let sql;

beforeAll(async () => {
  const stack = await createStack({
    RATE_LIMITS: "on",
    TRUSTED_PROXIES: "1",
    MAX_VIDEO_GIB: String(1 / 1024),
    USER_QUOTA_GIB: String(1.5 / 1024),
  });
  site = new Site(await stack.start());
  sql = postgres(site.environment.DATABASE_URL);
  return async () => {
    await sql.end();
    await stack[Symbol.asyncDispose]();
  };
});

// All the people here are made from one address.
beforeEach(() => sql`delete from private.attempts where key like 'sign-up:%'`);

const from = (address) => new Browser(site, { "X-Forwarded-For": address });
const videoOf = (bytes) => ({ video: new File([Buffer.alloc(bytes)], "clip.mp4") });
const upload = (user, bytes) =>
  site.api(`POST /upload-media/${user.id}`, user, formOf(videoOf(bytes)));
const askForLink = (browser) => browser.post("/auth/forgot-password", { email: uniqueEmail() });

/** How many of the requests, sent at once, were let through. */
async function admitted(count, send) {
  const pages = await Promise.all(Array.from({ length: count }, (_, index) => send(index)));
  return pages.filter(({ status }) => status !== 429).length;
}

/** Starts an upload and never ends it, so only an early answer can come. */
async function answerToUnfinishedUpload(user, headers, bytes, path = "/api/upload-media/ID") {
  const post = request(site.url(path.replace("ID", user.id)), {
    method: "POST",
    headers: {
      Authorization: `Bearer ${user.idToken}`,
      "Content-Type": "multipart/form-data; boundary=cut",
      ...headers,
    },
  });
  post.write('--cut\r\nContent-Disposition: form-data; name="video"; filename="a.mp4"\r\n\r\n');
  post.write(Buffer.alloc(bytes));
  const [response] = await once(post, "response");
  const answer = { status: response.statusCode, ...(await json(response)) };
  post.destroy();
  return answer;
}

test("after 30 logins an address must wait, even with the right password", async () => {
  const { email } = await site.makeUser();
  const logIn = (address, password) => from(address).post("/login", { email, password });
  expect(await admitted(32, () => logIn("192.0.2.1", "a wrong guess"))).toBe(30);

  const page = await logIn("192.0.2.1", PASSWORD);

  expect(page.status).toBe(429);
  expect(page.text).toContain("Failed to log in. Too many attempts. Try again in 10 min.");
  expect(Number(page.headers.get("Retry-After"))).toBeGreaterThan(0);
  expect((await logIn("192.0.2.2", PASSWORD)).status).toBe(302);
});

test("guessing the current password uses up an address's logins", async () => {
  const browser = from("203.0.113.77");
  await browser.post("/login", { email: (await site.makeUser()).email, password: PASSWORD });
  const guess = { intent: "password", currentPassword: "a guess", password: "a new password" };

  expect(await admitted(31, () => browser.post("/dashboard/settings", guess))).toBe(29);
});

test("an address may download its data 10 times an hour", async () => {
  const browser = from("203.0.113.78");
  await browser.post("/login", { email: (await site.makeUser()).email, password: PASSWORD });
  await browser.get("/dashboard/database/download");
  await sql`update private.attempts set count = 10 where key like 'export:%'`;

  const { location } = await browser.get("/dashboard/database/download");

  expect((await browser.get(location)).text).toContain("Too many downloads");
});

test("an address may try 30 sign-ups an hour", async () => {
  const form = { fullName: "Ann", email: (await site.makeUser()).email, password: PASSWORD };

  expect(await admitted(32, () => from("192.0.2.3").post("/signup", form))).toBe(30);
});

test("a new profile by the API counts as a sign-up, and asking again does not", async () => {
  const [ann, newcomer] = [await site.makeUser(), await site.makeIdentity()];
  await sql`update private.attempts set count = 30 where key like 'sign-up:%'`;

  expect((await site.api("POST /create-user", newcomer, {})).status).toBe(429);
  expect((await site.api("POST /create-user", ann, {})).status).toBe(200);
});

test("an address that the client adds before the proxy's own changes nothing", async () => {
  expect(await admitted(12, (n) => askForLink(from(`198.51.100.${n}, 192.0.2.4`)))).toBe(10);
});

test("the addresses of one IPv6 network share a limit", async () => {
  expect(await admitted(12, (n) => askForLink(from(`2001:db8:0:1::${n}`)))).toBe(10);
  expect((await askForLink(from("2001:db8:0:2::1"))).status).toBe(302);
});

test("a limit lifts when its time is over, and no address was stored", async () => {
  expect(await admitted(11, () => askForLink(from("192.0.2.5")))).toBe(10);

  const keys = await sql`update private.attempts set resets_at = now() returning key`;

  expect((await askForLink(from("192.0.2.5"))).status).toBe(302);
  expect(JSON.stringify(keys)).not.toContain("192.0.2");
});

/** Each write by the API, and the most of them that one person may make. */
const WRITES = {
  uploads: [100, ({ ann }) => upload(ann, 1)],
  comments: [
    60,
    ({ ann, videoId }) => site.api("POST /post-comment", ann, { videoId, comment: "Hi" }),
  ],
  messages: [120, ({ ann, chat }) => site.api(`POST /send-message/${chat}`, ann, HELLO)],
  "new conversations": [
    30,
    async ({ ann }) =>
      site.api("POST /create-chat", ann, { otherUsername: (await site.makeUser()).username }),
  ],
};

test.for(Object.entries(WRITES))("one person's %s are limited", async ([what, [most, write]]) => {
  const [ann, bob] = await Promise.all([site.makeUser(), site.makeUser()]);
  const [{ id: videoId }] = await sql`
    insert into videos (creator_id, title, visibility, status) values (${bob.id}, 'A', 'Public', 'ready')
    returning id`;
  const chat = await site.expectOk("POST /create-chat", bob, { otherUsername: ann.username });
  const given = { ann, videoId, chat: chat._id };
  await write(given);
  await sql`update private.attempts set count = ${most - 1} where key = ${`${what}:${ann.id}`}`;

  expect((await write(given)).status).toBe(200);
  const { status, headers, body } = await write(given);

  expect(status).toBe(429);
  expect(body.message).toMatch(`Too many ${what}. Try again in`);
  expect(Number(headers.get("Retry-After"))).toBeGreaterThan(0);
  expect((await write({ ...given, ann: bob })).status).toBe(200);
});

test.for([
  ["searches", "search", 300, (browser) => browser.get("/discover?query=a")],
  ["views", "view", 600, (browser) => browser.post(`/resources/videos/${randomUUID()}/views`)],
])("an address's %s are limited", async ([, kind, most, ask]) => {
  const browser = from("203.0.113.79");
  await ask(browser);
  await sql`update private.attempts set count = ${most - 1} where key like ${`${kind}:%`}`;

  expect((await ask(browser)).status).toBe(200);
  const { status, headers } = await ask(browser);

  expect(status).toBe(429);
  expect(Number(headers.get("Retry-After"))).toBeGreaterThan(0);
});

test("past its limit, a script's upload gets 429, and a plain one is refused unread", async () => {
  const user = await site.makeUser();
  await upload(user, 1);
  await sql`update private.attempts set count = 100 where key = ${`uploads:${user.id}`}`;
  const browser = await Browser.signedInAs(user, site);
  const body = JSON.stringify({ step: "begin", name: "a.mp4", size: 1 });

  const { status, headers } = await browser.request("/resources/uploads", { method: "POST", body });
  const plain = await answerToUnfinishedUpload(user, { "Content-Length": String(MIB) }, 1);

  expect([status, plain.status]).toEqual([429, 429]);
  expect(headers.has("Retry-After")).toBe(true);
});

test("the upload page states the limits", async () => {
  const browser = await Browser.signedInAs(await site.makeUser(), site);

  expect((await browser.get("/dashboard/upload")).text).toMatch(/up to 1 MiB.*0 B of 1.5 MiB/);
});

test("a file of exactly the limit is taken, and one byte more is not", async () => {
  const user = await site.makeUser();

  expect(await upload(user, MIB + 1)).toMatchObject({
    status: 413,
    body: { message: "The file is larger than the limit of 1 MiB." },
  });
  expect((await upload(user, MIB)).status).toBe(200);
});

test("the form says when a file does not fit the quota", async () => {
  const user = await site.makeUser();
  const browser = await Browser.signedInAs(user, site);
  await upload(user, MIB);

  const page = await browser.post("/dashboard/upload", videoOf(MIB));

  expect(page.status).toBe(413);
  expect(page.text).toContain("The file does not fit: 0.5 MiB of your 1.5 MiB is free.");
});

test.for([
  ["announces a gigabyte", { "Content-Length": String(2 ** 30) }, 1],
  ["announces more than a number holds", { "Content-Length": "18000000000000000000" }, 1],
  ["announces nothing and passes the limit", {}, 2 * MIB],
])("an upload that %s is refused before it ends", async ([, headers, bytes]) => {
  expect(await answerToUnfinishedUpload(await site.makeUser(), headers, bytes)).toEqual({
    status: 413,
    message: "The file is larger than the limit of 1 MiB.",
  });
});

test.for([
  ["announces 7 MB", { "Content-Length": String(7 * MIB) }, 1],
  ["announces nothing and passes the limit", {}, 7 * MIB],
])("an avatar by the API that %s is refused before it ends", async ([, headers, bytes]) => {
  const path = "/api/update-profile-picture/ID";

  expect(await answerToUnfinishedUpload(await site.makeUser(), headers, bytes, path)).toEqual({
    status: 413,
    message: "Picture file size must be less than 5MB",
  });
});

test.for([
  ["announces a gigabyte", { "Content-Length": String(2 ** 30) }, 1],
  ["announces nothing and passes the limit", {}, 2 * MIB],
])("a form of text that %s is refused before it ends", async ([, headers, bytes]) => {
  const path = "/login?_data=routes/login";

  expect(await answerToUnfinishedUpload(await site.makeUser(), headers, bytes, path)).toEqual({
    status: 413,
    message: "The form is larger than 1 MiB",
  });
});
