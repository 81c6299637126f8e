import { latinOf } from "./names.ts";

// Leaves room for the digits that make a taken name free.
const MAX_STEM = 24;

/** The username that a new profile asks for: "Jörn O'Neil" becomes "jornoneil". */
export function usernameStem(fullName: string): string {
  return latinOf(fullName).slice(0, MAX_STEM) || "user";
}

/** A username as it is stored, from how people write one: "@Ann" becomes "ann". */
export function bareUsername(typed: string): string {
  return typed.replace(/^@/, "").toLowerCase();
}
