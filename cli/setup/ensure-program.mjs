import { basename, delimiter, dirname } from "node:path";
import { createInterface } from "node:readline/promises";
import { Failure } from "../failure.mjs";
import { run } from "../run.mjs";
import { findProgram, isSuitable, which } from "./find-program.mjs";
import { installersOf } from "./installers.mjs";

/** @typedef {import("./programs.mjs").Program} Program */

/** @param {string} question */
async function confirm(question) {
  if (!process.stdin.isTTY) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const answer = await terminal.question(`${question} [y/N] `).catch(() => "");
  terminal.close();
  return /^y/i.test(answer);
}

/** @param {Program} program */
async function install(program) {
  let advice = program.packages.conda
    ? "Install it, or install micromamba or Homebrew and Marquee will fetch it."
    : `Install it, ${program.variable ? `or name it in ${program.variable}` : "and put it on PATH"}.`;

  for (const { name, command } of installersOf(program)) {
    const typed = command.join(" ");
    advice = `Install it with: ${typed}`;
    if (command[0] === "sudo" && !(await confirm(`${program.name} is needed. Run "${typed}"?`))) {
      continue;
    }
    console.log(`Installing ${program.name} with ${name}…`);
    const env = { ...process.env, HOMEBREW_NO_ANALYTICS: "1", DEBIAN_FRONTEND: "noninteractive" };
    const executable = (await run(command, { env })) && findProgram(program);
    if (executable) return executable;
  }
  throw new Failure(`${program.name} is missing. ${advice}`);
}

/**
 * Finds or installs a program, and puts it on the PATH of this process and its children.
 * @param {Program} program
 * @returns {Promise<string>} Its executable.
 */
export async function ensureProgram(program) {
  const named = program.variable && process.env[program.variable];
  if (named && !isSuitable(program, named)) {
    throw new Failure(`${program.variable} does not name a recent ${program.name}: ${named}`);
  }

  const executable = named || findProgram(program) || (await install(program));
  if (program.variable) {
    process.env[program.variable] = executable;
  } else if (which(basename(executable)) !== executable) {
    // Only when needed: /usr/bin at the front would hide the programs found before this one.
    process.env.PATH = [dirname(executable), process.env.PATH].join(delimiter);
  }
  return executable;
}
