import { z } from "zod";

// Postgres counts the separators U+001C to U+001F and U+0085 as blank, and `trim` does not.
// eslint-disable-next-line no-control-regex
const LINE_BREAK = /\r\n?|[\x1c-\x1f\x85]/g;

interface TextRules {
  /** Starts each message: "Title is required". */
  label: string;
  max: number;
}

/** Text as people type it: trimmed, with one kind of line break, and nothing Postgres refuses. */
export function text({ label, max }: TextRules, missing = `${label} is required`): z.ZodString {
  return z
    .string({ error: ({ input }) => (input === undefined ? missing : `${label} must be text`) })
    .overwrite((value) => value.replace(LINE_BREAK, "\n").toWellFormed().trim())
    .max(max, `${label} must be at most ${max.toLocaleString("en")} characters`)
    .refine((value) => !value.includes("\0"), `${label} must not contain a NUL character`);
}

export function requiredText(
  rules: TextRules,
  message = `${rules.label} is required`,
): z.ZodString {
  return text(rules, message).min(1, message);
}

export const MEGABYTE = 1024 * 1024;
/** Room for a phone's largest photos. A picture must be below it. */
export const PICTURE_MEGABYTES = 50;
export const AVATAR_MEGABYTES = 5;
export const MAX_PICTURE_BYTES = PICTURE_MEGABYTES * MEGABYTE - 1;
export const MAX_AVATAR_BYTES = AVATAR_MEGABYTES * MEGABYTE - 1;

export const pictureTooLarge = (label: string, megabytes: number): string =>
  `${label} file size must be less than ${megabytes}MB`;

/** Only the size is checked here. Whether it is a picture is judged on the server, by content. */
export function pictureFile(label: string, megabytes = PICTURE_MEGABYTES): z.ZodFile {
  return z
    .file({ error: "Please select a file first" })
    .max(megabytes * MEGABYTE - 1, pictureTooLarge(label, megabytes));
}

/** For a form that is only a button. */
export const noFields = z.object({});

/** For a `Toggle`. It sends the state that it wants, so a repeat changes nothing. */
export const toggleSchema = z.object({
  turn: z.enum(["on", "off"], { error: "Turn it on or off" }).transform((turn) => turn === "on"),
});
