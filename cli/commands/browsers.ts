import { mkdirSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import type { Invocation } from "#cli/arguments.mjs";
import { ensureBuild } from "#cli/build.ts";
import { Failure } from "#cli/failure.mjs";
import { interruptibly } from "#cli/interruption.ts";
import { ensureProgram } from "#cli/setup/ensure-program.mjs";
import * as programs from "#cli/setup/programs.mjs";
import { startChild } from "#cli/stack/child.ts";
import { createStack, withoutSettings } from "#tests/support/stack.ts";

const RESULTS = "test-results/browsers";

const NEEDS = new Map([
  ["firefox", [programs.FIREFOX, programs.GECKODRIVER]],
  ["webkit", [programs.WEBKIT, programs.XVFB]],
  ["chromium", [programs.CHROMIUM, programs.CHROMEDRIVER]],
  ["obs", [programs.OBS, programs.XVFB]],
]);

export async function browsers({ words }: Invocation): Promise<void> {
  const named = [...new Set(words)].filter((word) => word !== "obs");
  const chosen = named.length > 0 ? named : ["firefox", "webkit"];
  const needed = [...chosen, ...words].flatMap((word) => {
    const needs = NEEDS.get(word);
    if (needs) return needs;
    throw new Failure(`Unexpected "${word}". Choose from: ${[...NEEDS.keys()].join(", ")}.`);
  });
  if (process.platform !== "linux") throw new Failure("`marquee browsers` needs Linux.");

  const { FFMPEG, POSTGRES, MEDIAMTX } = programs;
  for (const program of new Set([FFMPEG, POSTGRES, MEDIAMTX, ...needed])) {
    await ensureProgram(program);
  }

  await interruptibly(async (signal) => {
    process.env.BUILD_DIR = await ensureBuild(signal);
    rmSync(RESULTS, { recursive: true, force: true });
    mkdirSync(RESULTS, { recursive: true });
    console.log("Starting a stack for the browsers…");
    await using stack = await createStack();
    process.env = { ...withoutSettings(process.env), ...(await stack.start()) };
    signal.throwIfAborted();

    // As a child of this kind, it takes the browsers and their drivers with it, however it ends.
    const vitest = startChild(
      {
        command: ["node_modules/.bin/vitest", "run", "--config=tests/browsers/vitest.config.ts"],
        environment: {
          BROWSERS: chosen.join(),
          ENCODER: words.includes("obs") ? "obs" : "ffmpeg",
          RESULTS: resolve(RESULTS),
        },
      },
      console.log,
    );
    signal.addEventListener("abort", () => void vitest.stop());
    const failure = await vitest.ended;
    signal.throwIfAborted();

    console.log(`The screenshots, and each program's log, are in ${RESULTS}.`);
    if (failure) throw new Failure(`A browser failed. The stack's log is in ${stack.keepLog()}`);
  });
}
