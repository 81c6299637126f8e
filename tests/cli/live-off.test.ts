import { existsSync, mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { ensureProgram } from "#cli/setup/ensure-program.mjs";
import { findProgram } from "#cli/setup/find-program.mjs";
import { FFMPEG, MEDIAMTX, POSTGRES } from "#cli/setup/programs.mjs";
import { isPortFree, portsAfter } from "#embedded/ports.ts";
import { Browser } from "#tests/support/browser.ts";
import { marquee } from "#tests/support/marquee.ts";
import { Site } from "#tests/support/site.ts";
import { createStack, PARTS } from "#tests/support/stack.ts";
import { GO_LIVE } from "#tests/support/streams.ts";

async function expectAllButStreams(stack) {
  const site = new Site(await stack.start());
  const creator = await site.makeUser();
  const browser = await Browser.signedInAs(creator, site);
  const { rtmp, hls, mediamtx, recordings } = portsAfter(Number(stack.settings.PORT));

  expect(PARTS.filter((part) => !stack.pidOf(part))).toEqual(["mediamtx", "mediamtx-server"]);
  for (const port of [rtmp, hls, mediamtx, recordings]) expect(await isPortFree(port)).toBe(true);
  expect(await site.makeVideo(creator)).toMatchObject({ status: "ready" });

  const home = await browser.get("/");
  expect(home.section("Creators on Live").text).toContain("Nobody is live right now.");
  expect(home.headers.get("Content-Security-Policy")).not.toContain(`:${hls}`);
  expect((await browser.get("/live")).text).toContain("Nobody is live right now");

  const page = await browser.get("/dashboard/live");
  expect(page.text).toMatch(/Live streams are off on this site.*install MediaMTX/);
  expect(page.text).not.toContain("Set Up Stream");
  expect((await browser.post(GO_LIVE, { title: "A", visibility: "Private" })).status).toBe(409);
  expect(await site.expectOk(`GET /get-user-media-from-uid/${creator.id}`, creator)).toHaveLength(
    1,
  );

  const body = JSON.stringify({ action: "api", password: "" });
  expect((await browser.request("/live/admit", { method: "POST", body })).status).toBe(401);
  expect(stack.log).not.toContain("Watching streams");
  return page;
}

test("with LIVE=0, all else runs, and Go Live says how to turn streams on", async () => {
  await using stack = await createStack({ LIVE: "0" });

  const page = await expectAllButStreams(stack);

  const { code, stdout } = await marquee(["doctor"], stack.settings);
  expect(stdout.match(/^skipped .* nobody can go live\.$/gm)).toHaveLength(4);
  expect(code).toBe(0);
  // Installing MediaMTX would not help here.
  expect(page.text).toContain("LIVE=0");
});

// Homebrew's folders are searched whatever the environment says, so its MediaMTX cannot be hidden.
test.skipIf(/brew|^\/usr\//.test(findProgram(MEDIAMTX) ?? ""))(
  "where MediaMTX cannot be had, the start says so, and all else runs",
  async () => {
    using machine = mkdtempDisposableSync(join(tmpdir(), "marquee-live-off-"));
    for (const installer of ["micromamba", "brew"])
      writeFileSync(join(machine.path, installer), "#!/bin/sh\nexit 1\n", { mode: 0o755 });
    // This puts them on PATH, where they are found without the cache.
    for (const program of [FFMPEG, POSTGRES]) await ensureProgram(program);
    const others = process.env.PATH.split(delimiter).filter(
      (folder) => !existsSync(join(folder, "mediamtx")),
    );
    await using stack = await createStack({
      PATH: [machine.path, ...others].join(delimiter),
      XDG_CACHE_HOME: machine.path,
    });

    await expectAllButStreams(stack);

    expect(stack.log).toMatch(/^Live streams are off\. MediaMTX is missing\. Install it with: /m);
  },
);
