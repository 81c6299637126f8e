import { defineConfig } from "@playwright/test";
import { findProgram } from "#cli/setup/find-program.mjs";
import { CHROMIUM } from "#cli/setup/programs.mjs";

// Playwright empties its output folder, so each run has its own. Its workers inherit the name.
const run = (process.env.TEST_RUN ??= String(process.pid));

export default defineConfig({
  testDir: "tests/e2e",
  testMatch: "**/*.spec.ts",
  outputDir: `test-results/browser-${run}`,
  globalSetup: "./tests/support/stack-setup.ts",
  forbidOnly: Boolean(process.env.CI),
  retries: 0,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  use: {
    baseURL: process.env.SITE_URL,
    actionTimeout: 30_000,
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: process.env.CHROMIUM_PATH ?? findProgram(CHROMIUM),
      args: [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-domain-reliability",
        // Otherwise it emulates one, on the cores that the stack needs.
        "--disable-gpu",
        "--disable-quic",
        "--disable-sync",
        "--no-pings",
        // No test may reach past this machine, whatever a page asks for.
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
      ],
    },
  },
});
