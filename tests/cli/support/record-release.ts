// Runs a release, lives in it, and keeps what it stored and showed in tests/cli/releases/VERSION.
// Usage: node tests/cli/support/record-release.ts COMMIT
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ROOT } from "#cli/root.mjs";

const SCRIPTS = "tests/cli/support";

const [commit] = process.argv.slice(2);
if (!commit) throw new Error("Name the release's commit or tag.");

const checkout = fs.mkdtempSync(join(tmpdir(), "marquee-release-"));
const read = (root: string, name: string) => fs.readFileSync(join(root, name), "utf8");
const runInCheckout = (program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd: checkout, stdio: "inherit" });

try {
  const archive = join(checkout, "release.tar");
  execFileSync("git", ["archive", "--output", archive, commit], { cwd: ROOT });
  runInCheckout("tar", "-xf", archive);

  if (read(checkout, "package-lock.json") === read(ROOT, "package-lock.json")) {
    fs.symlinkSync(join(ROOT, "node_modules"), join(checkout, "node_modules"));
  } else {
    runInCheckout("npm", "ci", "--ignore-scripts");
  }

  // In the checkout, these scripts import the release's own code and test helpers.
  fs.cpSync(join(ROOT, SCRIPTS), join(checkout, SCRIPTS), { recursive: true });
  const recorded = join(checkout, "recorded");
  runInCheckout(process.execPath, join(SCRIPTS, "life/main.ts"), recorded);

  const { version } = JSON.parse(read(checkout, "package.json"));
  const folder = join(ROOT, "tests/cli/releases", version);
  fs.rmSync(folder, { recursive: true, force: true });
  fs.cpSync(recorded, folder, { recursive: true });
  console.log(`Recorded ${version} in ${folder}`);
} finally {
  fs.rmSync(checkout, { recursive: true, force: true });
}
