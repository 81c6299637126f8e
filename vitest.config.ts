import { defineConfig } from "vitest/config";

// Remix's Vite plugin is left out: tests import route modules as they are.
export default defineConfig({
  esbuild: { jsx: "automatic" },
  envDir: false,
  test: {
    include: ["tests/**/*.test.ts"],
    globalSetup: "tests/support/stack-setup.ts",
    setupFiles: "tests/support/console-errors.ts",
    // The stack needs cores too.
    maxWorkers: 2,
    // These only end a hang. A test that starts whole stacks takes over a minute on a busy machine.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 30_000, interval: 100 } },
  },
});
