import { expect, onTestFinished, test, vi } from "vitest";
import { findSession } from "#app/features/auth/sessions.server.ts";
import { inScope } from "#app/platform/scope.server.ts";
import { watched } from "#app/platform/watchdog.server.ts";
import { Browser } from "#tests/support/browser.ts";
import { site } from "#tests/support/site.ts";

test.for([
  { order: ["given up", "fresh"], outcomes: ["rejected", "fulfilled"] },
  { order: ["fresh", "given up"], outcomes: ["fulfilled", "rejected"] },
])("a request that has given up on the database shares no check: $order", async (row) => {
  const { cookieHeader } = await Browser.signedInAs(await site.makeUser());
  vi.stubGlobal("fetch", watched(fetch));
  onTestFinished(() => void vi.unstubAllGlobals());
  function check(state) {
    const silentServices = new Set(state === "given up" ? ["database"] : []);
    return inScope({ labels: { requestId: state }, silentServices }, () =>
      findSession(new Request(site.url("/"), { headers: { Cookie: cookieHeader } })),
    );
  }

  const results = await Promise.allSettled(row.order.map(check));

  expect(results.map(({ status }) => status)).toEqual(row.outcomes);
});
