import { parseClock } from "./clock.ts";

const DIGIT = "[0-9０-９٠-٩۰-۹]";
const TENS = "[0-5０-５٠-٥۰-۵]";
const COLON = "[:：]";

/** A time such as 1:30 or 1:02:03 among words, in ASCII, full-width, Arabic or Persian digits. */
export const WRITTEN_TIME = new RegExp(
  String.raw`(?<![\w./]|${DIGIT}${COLON}?)(?:${DIGIT}{1,2}${COLON})?${DIGIT}{1,3}${COLON}${TENS}${DIGIT}(?!\w|${COLON}?${DIGIT})`,
  "u",
);

/** The seconds in a match of `WRITTEN_TIME`. */
export function secondsIn(written: string): number {
  // Each of these scripts has its zero at a multiple of 16, and both colons come just after a nine.
  const inAscii = written.replace(/./gu, (sign) => "0123456789:".charAt(sign.charCodeAt(0) % 16));
  return parseClock(inAscii) ?? 0;
}
