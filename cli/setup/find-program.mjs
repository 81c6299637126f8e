import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { outputOf } from "../run.mjs";

/** @typedef {import("./programs.mjs").Program} Program */

const HOMEBREW_PREFIXES = ["/opt/homebrew", "/usr/local", "/home/linuxbrew/.linuxbrew"];

function foldersOnPath() {
  return (process.env.PATH ?? "").split(delimiter).filter(Boolean);
}

/** The file that a shell would run for this command. @param {string} command */
export function which(command) {
  return foldersOnPath()
    .map((folder) => join(folder, command))
    .find(existsSync);
}

/** Where a program is installed: one place for all of a user's checkouts. @param {{ name: string }} program */
export function cacheFolderOf({ name }) {
  const cache = process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
  return join(cache, "marquee", name.toLowerCase().replaceAll(" ", "-"));
}

/** @param {Program} program @param {string} executable */
export function isSuitable(program, executable) {
  const companions = (program.companions ?? []).map((name) => join(dirname(executable), name));
  if (![executable, ...companions].every(existsSync)) return false;
  if (!program.versionFlag) return true;

  // A development build of ffmpeg gives a revision instead, which passes as a very high version.
  const major = outputOf([executable, program.versionFlag])?.match(/\d+/)?.[0];
  return major !== undefined && program.accepts(Number(major));
}

/** @param {Program} program @returns {string | undefined} Its executable. */
export function findProgram(program) {
  const { brew } = program.packages;
  const prefixes = [process.env.HOMEBREW_PREFIX ?? [], HOMEBREW_PREFIXES].flat();
  const folders = [
    ...foldersOnPath(),
    ...(program.folders ?? []),
    ...(brew ? prefixes.map((prefix) => join(prefix, "opt", brew, "bin")) : []),
    join(cacheFolderOf(program), "bin"),
  ];
  return folders
    .flatMap((folder) => program.commands.map((command) => join(folder, command)))
    .find((executable) => isSuitable(program, executable));
}
