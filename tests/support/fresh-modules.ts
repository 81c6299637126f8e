import { vi } from "vitest";

// This runs before each test file, so that none inherits the state of the one before it.
vi.resetModules();
vi.unstubAllEnvs();
vi.unstubAllGlobals();
vi.restoreAllMocks();
vi.useRealTimers();
