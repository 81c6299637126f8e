import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { ensureProgram } from "#cli/setup/ensure-program.mjs";
import { which } from "#cli/setup/find-program.mjs";

const WIDGET = {
  name: "Widget 7",
  commands: ["widget"],
  versionFlag: "--version",
  accepts: (major) => major === 7,
  packages: { apt: "widget", brew: "widget@7", conda: "widget=7" },
};

/** A pretend machine, whose PATH holds only what a test puts in its `bin` and `late-bin`. */
let machine;

beforeEach(() => {
  machine = mkdtempSync(join(tmpdir(), "marquee-programs-"));
  vi.stubEnv("PATH", `${machine}/bin:${machine}/late-bin`);
  vi.stubEnv("XDG_CACHE_HOME", join(machine, "cache"));
  vi.stubEnv("HOMEBREW_PREFIX", join(machine, "brew"));
  vi.stubEnv("MAMBA_EXE", undefined);
  vi.spyOn(console, "log").mockImplementation(() => {});

  return () => {
    vi.unstubAllEnvs();
    vi.restoreAllMocks();
    rmSync(machine, { recursive: true });
  };
});

function addScript(path, body) {
  const file = join(machine, path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, `#!/bin/sh\nPATH=/usr/bin:/bin\n${body}\n`, { mode: 0o755 });
  return file;
}

const addWidget = (folder, version) => addScript(`${folder}/widget`, `echo widget ${version}`);
const runAs = (uid) => vi.spyOn(process, "getuid").mockReturnValue(uid);

/** Shell that installs a Widget 7. */
const installInto = (folder) => `mkdir -p ${folder} && cp ${addWidget("store", "7.2")} ${folder}`;

function addApt(candidate) {
  addScript("bin/apt-cache", `echo "  Candidate: ${candidate}"`);
  addScript("bin/apt-get", `[ "$1" = update ] || { ${installInto(`${machine}/bin`)}; }`);
}

test("a suitable program on PATH is used, and PATH is left alone", async () => {
  const widget = addWidget("late-bin", "7.1");
  const before = process.env.PATH;

  expect(await ensureProgram(WIDGET)).toBe(widget);
  expect(process.env.PATH).toBe(before);
});

test("the right version is put ahead of a wrong one", async () => {
  addWidget("bin", "6.9");
  const keg = addWidget("brew/opt/widget@7/bin", "7.0");

  await ensureProgram(WIDGET);

  expect(which("widget")).toBe(keg);
});

test("a program without its companion is passed over", async () => {
  addWidget("bin", "7.1");
  const complete = addWidget("late-bin", "7.1");
  addScript("late-bin/widget-probe", "");

  expect(await ensureProgram({ ...WIDGET, companions: ["widget-probe"] })).toBe(complete);
});

test("a setting names the program, and a wrong one is refused", async () => {
  const program = { ...WIDGET, variable: "WIDGET_PATH" };
  addWidget("bin", "7.1");

  vi.stubEnv("WIDGET_PATH", addWidget("elsewhere", "7.0"));
  expect(await ensureProgram(program)).toBe(join(machine, "elsewhere/widget"));

  vi.stubEnv("WIDGET_PATH", join(machine, "nothing"));
  await expect(ensureProgram(program)).rejects.toThrow("WIDGET_PATH does not name");
});

test("micromamba installs into the user's cache, where the next start finds it", async () => {
  const toPrefix = 'while [ "$1" != --prefix ]; do shift; done';
  const micromamba = addScript("bin/micromamba", `${toPrefix}; ${installInto('"$2/bin"')}`);
  const cached = join(machine, "cache/marquee/widget-7/bin/widget");

  expect(await ensureProgram(WIDGET)).toBe(cached);

  rmSync(micromamba);
  vi.stubEnv("PATH", `${machine}/bin`);
  expect(await ensureProgram(WIDGET)).toBe(cached);
});

test("when one installer fails, the next is tried", async () => {
  runAs(1000);
  addScript("bin/micromamba", "exit 1");
  addScript("bin/brew", installInto(`${machine}/brew/opt/$2/bin`));

  expect(await ensureProgram(WIDGET)).toBe(join(machine, "brew/opt/widget@7/bin/widget"));
});

test("root installs with apt", async () => {
  runAs(0);
  addApt("2:7.2-1");

  expect(await ensureProgram(WIDGET)).toBe(join(machine, "bin/widget"));
});

test("sudo is not run unasked: the command is printed", async () => {
  runAs(1000);
  addApt("7.2-1");
  addScript("bin/sudo", `touch ${machine}/sudo-ran`);

  await expect(ensureProgram(WIDGET)).rejects.toThrow(
    "Widget 7 is missing. Install it with: sudo apt-get install -y --no-install-recommends widget",
  );
  expect(existsSync(join(machine, "sudo-ran"))).toBe(false);
});

test("a program with no version flag is installed with its extras, and found by its name", async () => {
  runAs(1000);
  addApt("7.2-1");
  const program = { ...WIDGET, versionFlag: undefined, aptExtras: ["widget-codecs"] };
  await expect(ensureProgram(program)).rejects.toThrow(/ widget widget-codecs$/);

  const widget = addScript("bin/widget", "exit 1");
  expect(await ensureProgram(program)).toBe(widget);
});

test("apt is not used when it offers another version", async () => {
  runAs(0);
  addApt("6.4-2");

  await expect(ensureProgram(WIDGET)).rejects.toThrow("install micromamba or Homebrew");
  expect(which("widget")).toBeUndefined();
});
