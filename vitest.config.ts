import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";
import { type Tier, tierOf, vitestFiles } from "./tests/tiers.ts";

/** Enough for the code that reads the settings. No name under .invalid resolves. */
const NO_SERVICES = {
  SESSION_SECRET: "a secret for tests that reach no service",
  SUPABASE_URL: "https://supabase.invalid",
  SUPABASE_PUBLISHABLE_KEY: "sb_publishable_unused",
  SUPABASE_SECRET_KEY: "sb_secret_unused",
  SUPABASE_JWT_SECRET: "another secret for tests that reach no service",
  FIREBASE_PROJECT_ID: "demo-unused",
  FIREBASE_API_KEY: "unused",
};

const ON_THE_STACK = { globalSetup: "tests/support/stack-setup.ts" };

// Loading the packages takes most of a second, so files share a process, and only ours are reloaded.
const IN_SHARED_PROCESSES = { isolate: false, setupFiles: "tests/support/fresh-modules.ts" };

/** The routes' files are many and short, so they fill the gaps and no worker ends long after the rest. */
class RoutesLast extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const rank = ({ moduleId }: TestSpecification) => Number(moduleId.includes("/tests/routes/"));
    return (await super.sort(files)).toSorted((one, other) => rank(one) - rank(other));
  }
}

function project(name: Tier, options: object) {
  const include = vitestFiles().filter((file) => tierOf(file) === name);
  return { extends: true as const, test: { name, include, ...options } };
}

// Remix's Vite plugin is left out: tests import route modules as they are.
export default defineConfig({
  esbuild: { jsx: "automatic" },
  envDir: false,
  test: {
    projects: [
      project("unit", { env: NO_SERVICES }),
      project("database", { ...ON_THE_STACK, ...IN_SHARED_PROCESSES }),
      project("site", { ...ON_THE_STACK, ...IN_SHARED_PROCESSES }),
      // Most of these start whole stacks, which need the cores.
      project("system", { ...ON_THE_STACK, maxWorkers: 2, sequence: { groupOrder: 1 } }),
    ],
    setupFiles: "tests/support/console-errors.ts",
    sequence: { sequencer: RoutesLast },
    // More than two cores' worth, since streams and jobs keep many tests waiting in real time.
    maxWorkers: 3,
    // These only end a hang. A test that starts whole stacks takes over a minute on a busy machine.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 30_000, interval: 100 } },
  },
});
