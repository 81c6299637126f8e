import { z } from "zod";
import { requiredText, text } from "#app/lib/fields.ts";
import { whyNameIsRefused } from "./names.ts";

export const MAX_FULL_NAME = 80;
/** Firebase's own default. A project's stricter policy is reported by Firebase itself. */
const MIN_PASSWORD = 6;
export const PASSWORD_HINT = `At least ${MIN_PASSWORD} characters`;

export const fullName = requiredText({ label: "Full name", max: MAX_FULL_NAME }).refine(
  (name) => !whyNameIsRefused(name),
  { error: ({ input }) => whyNameIsRefused(String(input)) },
);

const email = requiredText({ label: "Email", max: 254 })
  .toLowerCase()
  .regex(z.regexes.unicodeEmail, "Enter a valid email address");

// Not trimmed: a space is as good a character as any.
const secret = (label: string) =>
  z
    .string({ error: `${label} is required` })
    .max(4096, `${label} must be at most 4,096 characters`)
    .refine((value) => !value.includes("\0"), `${label} must not contain a NUL character`);

const password = secret("Password");
const newPassword = password.min(
  MIN_PASSWORD,
  `Password must be at least ${MIN_PASSWORD} characters`,
);

export const loginSchema = z.object({ email, password });
export const signUpSchema = z.object({ fullName, email, password: newPassword });
export const forgotPasswordSchema = z.object({ email });
export const newPasswordSchema = z.object({ password: newPassword });
export const changePasswordSchema = z.object({
  currentPassword: secret("Current password"),
  password: newPassword,
});
export const googleSchema = z.object({
  screen: z.enum(["login", "signup"]).catch("login"),
  refreshToken: z.string().max(4096).optional(),
});

export const confirmPasswordSchema = z.object({ password });
export const changeEmailSchema = z.object({ email, password });
export const changeEmailWithGoogleSchema = googleSchema.extend({ email });

export const invitationToken = text({ label: "Invitation", max: 100 });
export const inviteSchema = z.object({ note: text({ label: "Note", max: 100 }).optional() });
export const uninviteSchema = z.object({ id: z.guid("That is not an invitation") });

export const DELETION_FAILURE = "Failed to delete the account";
export const EMAIL_CHANGE_FAILURE = "Failed to change the email";
export const GOOGLE_FAILURES = {
  login: "Failed to log in with Google",
  signup: "Failed to sign up with Google",
};

export const emailLinkSchema = z.object({
  mode: z.enum(["resetPassword", "verifyEmail", "verifyAndChangeEmail", "recoverEmail"]),
  oobCode: z.string().min(1).max(512),
});

/** An emailed link that is about an address. */
export interface EmailLink {
  purpose: "verify" | "change" | "restore";
  /** The address that the account has once the link is used. */
  email: string;
}
