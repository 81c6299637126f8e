import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { request } from "node:http";
import { beforeAll, expect, test } from "vitest";
import { Browser } from "#tests/support/browser.ts";
import { site } from "#tests/support/site.ts";

const ID = "00000000-0000-4000-8000-000000000000";

let browser;

beforeAll(async () => {
  browser = await Browser.signedInAs(await site.makeUser());
});

/** For what `fetch` refuses to send. */
async function statusOfRaw(options) {
  const [response] = await once(request(site.url("/"), options).end(), "response");
  return response.resume().statusCode;
}

test.for([
  ["GET", "/dashboard/profile"],
  ["GET", "/dashboard/settings"],
  ["GET", "/dashboard/upload"],
  ["GET", "/dashboard/content?cursor=1"],
  ["GET", `/dashboard/content/${ID}`],
  ["GET", `/dashboard/content/${ID}/delete`],
  ["GET", "/dashboard/comments"],
  ["GET", "/dashboard/database/download"],
  ["GET", "/dashboard/stats.csv"],
  ["GET", "/library/saved"],
  ["GET", "/subscriptions"],
  ["GET", "/messages"],
  ["GET", `/messages/${ID}`],
  ["GET", "/notifications"],
  ["POST", "/messages"],
  ["POST", `/messages/${ID}`],
  ["POST", "/dashboard/settings"],
  ["POST", "/dashboard/profile"],
  ["POST", "/dashboard/upload"],
  ["POST", `/dashboard/content/${ID}`],
  ["POST", `/dashboard/content/${ID}/delete`],
  ["POST", `/content?id=${ID}`],
  ["POST", "/dashboard/comments"],
  ["POST", "/dashboard/content/delete"],
  ["POST", "/dashboard/media"],
  ["POST", "/dashboard/rate-app"],
  ["POST", "/library/history/clear"],
  ["POST", "/subscriptions"],
])("%s %s sends a visitor to log in and back", async ([method, path]) => {
  const { location } = await new Browser().request(path, { method });

  expect(location).toBe(`/login?${new URLSearchParams({ redirectTo: path })}`);
});

test.for([
  ["/dashboard", "dashboard"],
  ["/dashboard/profile", "dashboard/(profile)"],
  ["/dashboard/upload", "dashboard/upload"],
  ["/dashboard/content", "dashboard/content._index"],
  [`/dashboard/content/${ID}`, "dashboard/content.$id"],
  ["/dashboard/settings", "dashboard/settings"],
  ...["comments", "database", "media", "rate-app", "stats"].map((name) => [
    `/dashboard/${name}`,
    `dashboard/${name}`,
  ]),
  ["/library", "library/_index"],
  ["/library/saved", "library/$shelf"],
  ["/messages", "messages"],
  [`/messages/${ID}`, "messages/$chatId"],
  ["/notifications", "notifications"],
])("the loader of %s guards itself", async ([path, route]) => {
  const { headers } = await new Browser().get(`${path}?_data=routes/${route}`);

  expect(headers.get("X-Remix-Redirect")).toMatch(/^\/login/);
});

test.for([
  ["GET", "chats"],
  ["GET", `chats/${ID}`],
  ["GET", "people?query=a"],
  ["GET", "unread"],
  ["POST", `chats/${ID}/messages`],
  ["POST", `chats/${ID}/read`],
])("%s /resources/%s refuses a visitor", async ([method, path]) => {
  const { json } = await new Browser().request(`/resources/${path}`, { method });

  expect(json).toMatchObject({ ok: false, status: 401 });
});

test.for(["/login", "/signup"])("%s sends a signed-in user to the dashboard", async (path) => {
  expect((await browser.get(path)).location).toBe("/dashboard");
});

test.for(["made-up", btoa('"made-up"'), btoa("{}"), "%", "a.b"])(
  "the cookie %s is a visitor's",
  async (value) => {
    const forger = new Browser(site, {
      Cookie: `marquee_session=${value}; marquee_toast=${value}`,
    });

    expect((await forger.get("/dashboard")).location).toBe("/login");
    expect((await forger.get("/login")).status).toBe(200);
  },
);

test.for([
  "/logout",
  "/login",
  "/dashboard/profile?_data=routes/dashboard/(profile)",
  `/messages/${ID}`,
  `/resources/chats/${ID}/messages`,
  `/resources/chats/${ID}/read`,
  "/resources/uploads",
  `/resources/videos/${ID}/views`,
])("a post to %s from another origin is refused", async (path) => {
  const page = await browser.post(path, {}, { Origin: "https://elsewhere.example" });

  expect(page.status).toBe(403);
  expect(await browser.isSignedIn()).toBe(true);
});

test.for([
  { Origin: "null" },
  { Origin: "http://127.0.0.1:1" },
  { Origin: "http://127.0.0.1.elsewhere.example" },
  { "Sec-Fetch-Site": "cross-site" },
])("a post with %o is refused", async (headers) => {
  expect((await browser.request("/logout", { method: "POST", headers })).status).toBe(403);
});

test("localhost is the same site as 127.0.0.1", async () => {
  const host = `localhost:${new URL(site.url("/")).port}`;
  const headers = { Host: host, Origin: `http://${host}` };

  expect(await statusOfRaw({ method: "POST", path: "/logout", headers })).toBe(302);
});

test.for(["/no/such/page", "/user/nobody_here_", "/content", `/content?id=${randomUUID()}`])(
  "%s is a 404",
  async (path) => {
    expect((await browser.get(path)).status).toBe(404);
  },
);

test.for([
  [{ path: "/user/%E0%A4%A" }, 400],
  [{ path: "/", headers: { Host: "not a host" } }, 400],
  [{ path: "/", headers: { "X-Forwarded-Host": "a:b" } }, 200],
  [{ path: "*", method: "OPTIONS" }, 400],
  [{ path: "/", method: "TRACE" }, 405],
  [{ path: "/api/config", method: "PROPFIND" }, 405],
  [{ path: "/videos", method: "POST" }, 405],
  [{ path: "/login?_data=routes/none" }, 403],
])("the odd request %j gets %i", async ([options, status]) => {
  expect(await statusOfRaw(options)).toBe(status);
});
