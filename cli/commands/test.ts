import { globSync } from "node:fs";
import { resolve } from "node:path";
import type { Invocation } from "#cli/arguments.mjs";
import { ensureBuild } from "#cli/build.ts";
import { Failure } from "#cli/failure.mjs";
import { interruptibly } from "#cli/interruption.ts";
import { run } from "#cli/run.mjs";
import { ensureProgram } from "#cli/setup/ensure-program.mjs";
import { CHROMIUM, FFMPEG, MEDIAMTX, POSTGRES } from "#cli/setup/programs.mjs";
import { startLocalSupabase } from "#cli/supabase-cli.ts";
import { createStack, withoutSettings } from "#tests/support/stack.ts";

function filesMatching(pattern: string, words: string[]): string[] {
  const isWanted = (path: string) =>
    words.length === 0 || words.some((word) => path.includes(word));
  return globSync(pattern).filter(isWanted);
}

export async function test({ words, supabase }: Invocation): Promise<void> {
  const vitestFiles = filesMatching("tests/**/*.test.ts", words);
  const browserFiles = filesMatching("tests/e2e/**/*.spec.ts", words);
  const runners = [
    { name: "vitest", verb: "run", files: vitestFiles },
    { name: "playwright", verb: "test", files: browserFiles },
  ].filter(({ files }) => files.length > 0);
  if (runners.length === 0)
    throw new Failure(`No test file's path holds "${words.join('" or "')}".`);

  await ensureProgram(FFMPEG);
  await ensureProgram(POSTGRES);
  await ensureProgram(MEDIAMTX);
  if (browserFiles.length > 0) await ensureProgram(CHROMIUM);
  const services = supabase ? await startLocalSupabase() : {};

  await interruptibly(async (signal) => {
    // Every stack in this run uses this one build, even if the sources change meanwhile.
    process.env.BUILD_DIR = await ensureBuild(signal);
    // The tests start many processes, which would each compile the same sources.
    process.env.NODE_COMPILE_CACHE ??= resolve("node_modules/.cache/compiled");
    console.log("Starting a stack for the tests…");
    await using stack = await createStack(services);
    const env = {
      ...withoutSettings(process.env),
      ...(await stack.start()),
      // Without DATA_DIR, a test can tell that Supabase is real. Mail is still caught in the folder.
      ...(supabase && { DATA_DIR: undefined, TEST_DATA_DIR: stack.dataDir }),
      TEST_STACK: "ready",
    };

    // The first to fail is the last to run, so that its report ends the output.
    for (const { name, verb, files } of runners) {
      const command = [process.execPath, `node_modules/.bin/${name}`, verb, ...files];
      const hasPassed = await run(command, { env, signal });
      signal.throwIfAborted();
      if (!hasPassed)
        throw new Failure(`Tests failed in ${name}. The stack's log is in ${stack.keepLog()}`);
    }
  });
}
