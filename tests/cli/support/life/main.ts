// `record-release.ts` runs this in a release's checkout, so it uses that release's forms and helpers.
import { ensureProgram } from "#cli/setup/ensure-program.mjs";
import { FFMPEG } from "#cli/setup/programs.mjs";
import { createStack } from "#tests/support/stack.ts";
import { SETTINGS } from "../releases/release.ts";
import { saveRelease } from "../releases/save.ts";

await ensureProgram(FFMPEG);
await using stack = await createStack(SETTINGS);
const environment = await stack.start();
// The helpers read the stack's settings as they are imported.
Object.assign(process.env, environment);
const { liveIn } = await import("./story.ts");

const worker = stack.pidOf("worker");
try {
  const story = await liveIn(() => process.kill(worker, "SIGSTOP"));
  await saveRelease(process.argv[2], environment, story);
} finally {
  process.kill(worker, "SIGCONT");
}
