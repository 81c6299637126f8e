import { defineConfig } from "vitest/config";

// `marquee browsers` runs this, on a stack that it has started.
export default defineConfig({
  envDir: false,
  test: {
    include: ["tests/browsers/main-job.ts"],
    reporters: "verbose",
    // Nothing but a browser that hangs is tried again.
    retry: { count: 2, condition: /stopped answering/ },
    testTimeout: 180_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000, interval: 200 } },
  },
});
