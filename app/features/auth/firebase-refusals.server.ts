import { ok, refuse, type Refusal, type Result } from "#app/lib/result.ts";
import type { FirebaseReply } from "#app/platform/firebase.server.ts";
import { logWarning } from "#app/platform/log.server.ts";
import { refusingOnOutage } from "#app/platform/outage.server.ts";

// One answer for all three, so that the form does not tell who has an account.
export const WRONG_LOGIN = refuse(400, "The email or password is wrong.");
export const EMAIL_TAKEN = refuse(409, "That email already has an account.", "email");
export const DEAD_LINK = refuse(
  400,
  "This link has expired or was already used. Ask for a new one.",
);

const REFUSALS: Record<string, Refusal> = {
  INVALID_LOGIN_CREDENTIALS: WRONG_LOGIN,
  INVALID_PASSWORD: WRONG_LOGIN,
  EMAIL_NOT_FOUND: WRONG_LOGIN,
  INVALID_OOB_CODE: DEAD_LINK,
  EXPIRED_OOB_CODE: DEAD_LINK,
  EMAIL_EXISTS: EMAIL_TAKEN,
  INVALID_EMAIL: refuse(400, "Enter a valid email address.", "email"),
  USER_DISABLED: refuse(403, "This account is disabled."),
  INVALID_REFRESH_TOKEN: refuse(400, "The sign-in is not valid. Try again."),
  CREDENTIAL_TOO_OLD_LOGIN_AGAIN: refuse(400, "The sign-in has expired. Try again."),
  TOO_MANY_ATTEMPTS_TRY_LATER: refuse(429, "Too many attempts. Try again later."),
  OPERATION_NOT_ALLOWED: refuse(403, "This way of signing in is turned off on this site."),
};

export function toResult<Value>(reply: FirebaseReply<Value>): Result<Value> {
  if (reply.ok) return ok(reply.value);

  // Firebase spells out the rules of the project's password policy that were not met.
  if (["WEAK_PASSWORD", "PASSWORD_DOES_NOT_MEET_REQUIREMENTS"].includes(reply.code)) {
    const rules = /\[(.+)\]/.exec(reply.detail)?.[1] ?? reply.detail;
    return refuse(400, `${rules || "The password is too weak"}.`, "password");
  }
  const refusal = REFUSALS[reply.code];
  if (!refusal) logWarning(`Firebase refused a request: ${reply.code}`);
  return refusal ?? refuse(400, "The sign-in service refused the request.");
}

/** Words every failure of the steps, an outage too, as the heading followed by its cause. */
export async function failingAs<Value>(
  heading: string,
  steps: () => Promise<Result<Value>>,
): Promise<Result<Value>> {
  const result = await refusingOnOutage(heading, steps);
  return result.ok ? result : { ...result, message: `${heading}. ${result.message}` };
}
