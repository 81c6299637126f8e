import { outputOf } from "../run.mjs";
import { cacheFolderOf, which } from "./find-program.mjs";

/**
 * @typedef {import("./programs.mjs").Program} Program
 * @typedef {{ name: string, command: string[] }} Installer
 */

const isRoot = () => process.getuid?.() === 0;

/** @param {Program} program @returns {Installer | undefined} */
function micromamba(program) {
  const { conda } = program.packages;
  // Its shell hook makes `micromamba` a function, and names the executable in MAMBA_EXE.
  const executable = which("micromamba") ?? process.env.MAMBA_EXE;
  if (!conda || !executable) return undefined;

  const options = ["--yes", "--quiet", "--override-channels", "-c", "conda-forge"];
  return {
    name: "micromamba",
    command: [executable, "create", ...options, "--prefix", cacheFolderOf(program), conda],
  };
}

/** @param {Program} program @returns {Installer | undefined} */
function homebrew({ packages: { brew, cask } }) {
  if (isRoot() || !which("brew")) return undefined;
  if (brew) return { name: "Homebrew", command: ["brew", "install", brew] };
  if (!cask || process.platform !== "darwin") return undefined;
  return { name: "Homebrew", command: ["brew", "install", "--cask", cask] };
}

/** @param {Program} program @returns {Installer | undefined} */
function apt({ packages, aptExtras = [], accepts }) {
  if (!packages.apt || !which("apt-get")) return undefined;

  // A new container has no package lists yet, and an old one has lists of files that are gone.
  if (isRoot()) outputOf(["apt-get", "update"]);
  const policy = outputOf(["apt-cache", "policy", packages.apt]);
  const major = policy?.match(/Candidate: (?:\d+:)?(\d+)/)?.[1];
  if (!major || !accepts(Number(major))) return undefined;

  const names = [packages.apt, ...aptExtras];
  const install = ["apt-get", "install", "-y", "--no-install-recommends", ...names];
  return { name: "apt", command: isRoot() ? install : ["sudo", ...install] };
}

/**
 * The ways to install a program here, starting with those that change the machine least.
 * @param {Program} program
 * @returns {Generator<Installer>}
 */
export function* installersOf(program) {
  for (const offer of [micromamba, homebrew, apt]) {
    const installer = offer(program);
    if (installer) yield installer;
  }
}
