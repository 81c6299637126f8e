// The program that `marquee bench` runs. Its arguments name the benchmarks.
import { ensureBuild } from "#cli/build.ts";
import { exitOnFailure, Failure } from "#cli/failure.mjs";
import { interruptibly } from "#cli/interruption.ts";
import { ensureProgram } from "#cli/setup/ensure-program.mjs";
import { CHROMIUM, FFMPEG, POSTGRES } from "#cli/setup/programs.mjs";
import { BENCHMARKS } from "./benchmarks.ts";
import { report } from "./report.ts";

const list = () =>
  [...BENCHMARKS].map(([name, { summary }]) => `  ${name.padEnd(10)}${summary}`).join("\n");

async function main(names: string[]): Promise<void> {
  if (names.length === 0) return console.log(`Name a benchmark:\n${list()}`);
  const chosen = names.map((name) => {
    const benchmark = BENCHMARKS.get(name);
    if (!benchmark) throw new Failure(`"${name}" is not a benchmark. Choose from:\n${list()}`);
    return benchmark;
  });
  if (process.platform !== "linux") throw new Failure("The benchmarks need Linux, for its /proc.");

  await ensureProgram(FFMPEG);
  await ensureProgram(POSTGRES);
  if (chosen.some(({ needsBrowser }) => needsBrowser)) await ensureProgram(CHROMIUM);

  await interruptibly(async (signal) => {
    // Every stack in this run uses this one build, even if the sources change meanwhile.
    process.env.BUILD_DIR = await ensureBuild(signal);
    const missed: string[] = [];
    for (const { measure } of chosen) missed.push(...(await report(measure(signal))));
    if (missed.length > 0) throw new Failure(`Missed: ${missed.join("; ")}.`);
  });
}

await main(process.argv.slice(2)).catch(exitOnFailure);
