import { expect, test } from "vitest";
import { DEMO_LOGIN } from "#cli/demo/login.ts";
import { Browser } from "#tests/support/browser.ts";
import { marquee } from "#tests/support/marquee.ts";
import { Site } from "#tests/support/site.ts";
import { createStack } from "#tests/support/stack.ts";

async function canLogIn({ FIREBASE_EMULATOR_URL }) {
  const path = "identitytoolkit.googleapis.com/v1/accounts:signInWithPassword?key=any";
  const response = await fetch(`${FIREBASE_EMULATOR_URL}/${path}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(DEMO_LOGIN),
  });
  return response.ok;
}

test("a first start publishes the demo and prints a login that works, until the demo is removed for good", async () => {
  // The settings that stand most in the demo's way.
  await using stack = await createStack({ DEMO: "1", SIGN_UP: "closed", PUBLISHING: "approved" });
  const settings = await stack.startWithoutTemplate();
  const onHome = async () => (await new Browser(new Site(settings)).get("/")).videoIds;

  await expect.poll(onHome, { timeout: 120_000, interval: 500 }).not.toEqual([]);
  await expect.poll(() => stack.log).toContain(`Demo login: ${DEMO_LOGIN.email}`);
  expect(await canLogIn(settings)).toBe(true);

  expect(await marquee(["demo", "remove"], stack.settings)).toMatchObject({ code: 0 });
  expect(await canLogIn(settings)).toBe(false);

  await stack.stop();
  await stack.start();
  await stack.stop();
  expect(stack.log.match(/Adding demo channels/g)).toHaveLength(1);
});
