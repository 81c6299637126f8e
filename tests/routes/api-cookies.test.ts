import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { beforeAll, expect, test } from "vitest";
import { Browser } from "#tests/support/browser.ts";
import { site } from "#tests/support/site.ts";

let ann;
let browser;

beforeAll(async () => {
  ann = await site.makeUser();
  browser = await Browser.signedInAs(ann);
});

/** `fetch` would resolve the dots and backslashes itself. */
async function getAsSpelled(path: string) {
  const headers = { Cookie: browser.cookieHeader };
  const [response] = await once(request(site.url("/"), { path, headers }).end(), "response");
  return { status: response.statusCode, body: await text(response) };
}

test.for([
  "/api/anything?_data=root",
  "/api?_data=root",
  "/api/?_data=root",
  "/API/anything?_data=root",
  "/%61pi/anything?_data=root",
  "/api/anything?%5Fdata=root&_data=root",
  "/help/../api/anything?_data=root",
  "/help/%2e%2e/api/anything?_data=root",
  "/api\\anything?_data=root",
  "//api/anything?_data=root",
])("%s is not found, and says nothing of the cookie's owner", async (path) => {
  const { status, body } = await getAsSpelled(path);

  expect(status).toBe(404);
  expect(body).not.toContain(ann.email);
});

test.for(["/api/get-chats", "/%61pi/get-chats"])("%s still needs a token", async (path) => {
  expect((await getAsSpelled(`${path}?_data=root`)).status).toBe(401);
});

test("a page whose name only begins with api keeps its cookie", async () => {
  expect((await getAsSpelled("/apiary?_data=root")).body).toContain(ann.email);
});
