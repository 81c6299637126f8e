import { expect, test, vi } from "vitest";
import { done } from "#app/lib/result.ts";
import { doOnce, sendIdOf } from "#app/platform/once.server.ts";
import { keyedHash } from "#app/platform/secrets.server.ts";
import { makeSeller, withBrowser } from "#tests/support/billing.ts";
import { sql, supabaseAs } from "#tests/support/database.ts";
import { uniqueWord } from "#tests/support/site.ts";
import { GO_LIVE } from "#tests/support/streams.ts";

test("a refusal is not remembered: the same form works once its cause has gone", async () => {
  const [user, note] = [await withBrowser(), uniqueWord()];
  const setUp = () =>
    user.browser.post(GO_LIVE, { title: note, visibility: "Private", clientId: note });

  await sql`update accounts set suspended_because = 'Spam' where profile_id = ${user.id}`;
  expect((await setUp()).status).toBe(403);
  await sql`update accounts set suspended_because = null where profile_id = ${user.id}`;

  expect((await setUp()).status).toBe(303);
});

test("a claim holds others back until it runs out, as when its site has died", async () => {
  const key = uniqueWord();
  const claim = async () => (await sql`select claim_form(${key}, 15)`)[0].claim_form;

  expect(await claim()).toEqual({ isFirst: true, wasCutOff: false, answer: null });
  expect(await claim()).toEqual({ isFirst: false, wasCutOff: false, answer: null });
  await sql`update private.sent_forms set expires_at = now() where key = ${key}`;
  expect(await claim()).toEqual({ isFirst: true, wasCutOff: true, answer: null });

  // A late renewal, or the dead site's giving up, leaves an answer as it is.
  await sql`select keep_form(${key}, 60, 'done'), keep_form(${key}, 0)`;
  expect(await claim()).toEqual({ isFirst: false, wasCutOff: false, answer: "done" });
  const asUser = await (
    await supabaseAs(await withBrowser())
  ).rpc("claim_form", { form_key: key, seconds: 1 });
  expect(asUser.status).toBe(403);
});

test("a send that was cut off is not done again until the person says so", async () => {
  const [request, fields] = [new Request("http://localhost/form"), [["clientId", uniqueWord()]]];
  const work = vi.fn(() => done);
  const send = () => doOnce(request, fields, work);
  await send();
  // As a site leaves it that died before it could store the answer.
  const key = keyedHash("sent form", `sent form undefined /form ${await sendIdOf(fields)}`);
  await sql`update private.sent_forms set answer = null, expires_at = now() where key = ${key}`;

  expect(await send()).toMatchObject({
    status: 409,
    message: expect.stringContaining("may have gone through"),
  });
  expect(work).toHaveBeenCalledTimes(1);
  expect((await send()).ok).toBe(true);
  expect(work).toHaveBeenCalledTimes(2);
});

/** Asks to reserve one file, always under the same client id. */
function beginUpload(browser, audience) {
  return browser.request("/resources/uploads", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ step: "begin", name: "a", size: 9, clientId: "lost", ...audience }),
  });
}

test("an upload whose first answer was lost stays one video, with the audience of the retry", async () => {
  const { browser, id } = await makeSeller();
  const begin = async (audience) => {
    await beginUpload(browser, audience);
    return sql`select audience, price from videos where creator_id = ${id}`;
  };

  expect(await begin({})).toEqual([{ audience: "everyone", price: null }]);
  expect(await begin({ audience: "buyers", price: "3" })).toEqual([
    { audience: "buyers", price: 300 },
  ]);
  expect(await begin({ audience: "everyone" })).toEqual([{ audience: "everyone", price: null }]);
});

test("a retry begins the upload anew, once, if the first attempt's video has been deleted", async () => {
  const { browser, id } = await withBrowser();
  const begin = async () => (await beginUpload(browser, { audience: "everyone" })).json;
  await sql`delete from videos where id = ${(await begin()).value.videoId}`;

  const retry = await begin();

  expect(retry).toMatchObject({ ok: true });
  expect(await begin()).toEqual(retry);
  expect(await sql`select id from videos where creator_id = ${id}`).toEqual([
    { id: retry.value.videoId },
  ]);
});
