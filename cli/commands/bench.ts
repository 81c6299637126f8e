import { fork } from "node:child_process";
import { once } from "node:events";
import type { Invocation } from "#cli/arguments.mjs";

/** The benchmarks are a program of their own, which imports the CLI and is not in the package. */
export async function bench({ words }: Invocation): Promise<void> {
  // A fork inherits Node's flags, and with them the lifeline that ends it when this process ends.
  const benchmarks = fork("bench/main.ts", words);
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(signal, () => benchmarks.kill(signal));
  }
  await once(benchmarks, "exit");
  process.exitCode = benchmarks.exitCode ?? 1;
}
