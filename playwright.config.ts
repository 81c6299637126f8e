import { defineConfig } from "@playwright/test";
import { findProgram } from "#cli/setup/find-program.mjs";
import { CHROMIUM } from "#cli/setup/programs.mjs";
import { CHROMIUM_FLAGS } from "#tests/support/chromium.ts";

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
      args: CHROMIUM_FLAGS,
    },
  },
});
