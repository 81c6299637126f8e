import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { done, type Result } from "#app/lib/result.ts";
import { toName } from "#app/lib/text.ts";
import type { Identity } from "#app/platform/id-tokens.server.ts";
import { attempt, attemptRow, run, timestamp } from "#app/platform/queries.server.ts";
import { seal } from "#app/platform/secrets.server.ts";
import { settings } from "#app/platform/settings.server.ts";
import { adminDb } from "#app/platform/supabase.server.ts";
import { personRow, type Person } from "./person.server.ts";
import { MAX_FULL_NAME } from "./schema.ts";
import { usernameStem } from "./username.ts";

/** The purpose under which a stored refresh token is encrypted. */
export const SEALED_AS = "refresh token";

/** A person, with what only they may know. */
export interface Account extends Person {
  email: string | null;
  emailVerified: boolean;
  /** A sign-in from before this moment no longer counts. */
  validAfter: string;
  isModerator: boolean;
  suspendedBecause: string | null;
}

/** Parses `get_account`. */
export const accountRow: z.ZodType<Account> = personRow.and(
  z.object({
    email: z.string().nullable(),
    emailVerified: z.boolean(),
    validAfter: timestamp,
    isModerator: z.boolean(),
    suspendedBecause: z.string().nullable(),
  }),
);

export async function findAccount(uid: string): Promise<Account | null> {
  return accountRow.nullable().parse(await run(adminDb().rpc("get_account", { uid })));
}

export function isDeletedAccount(uid: string): Promise<boolean> {
  return run(adminDb().rpc("is_deleted_account", { uid }));
}

function detailsOf(identity: Identity) {
  const fullName = toName(identity.name ?? "", MAX_FULL_NAME, "User");
  return {
    uid: identity.uid,
    email: identity.email,
    email_verified: identity.emailVerified,
    full_name: fullName,
    username_stem: usernameStem(fullName),
  };
}

/** Makes the profile whatever SIGN_UP says, so it is for the operator's own tools. */
export async function ensureAccount(identity: Identity): Promise<Account> {
  return accountRow.parse(await run(adminDb().rpc("ensure_account", detailsOf(identity))));
}

/** Whether `admit` would take a newcomer. It spends nothing. */
export async function checkSignUp(invitation?: string): Promise<Result<unknown>> {
  if (settings().SIGN_UP === "open") return done;
  return attempt(adminDb().rpc("check_sign_up", { sign_up: settings().SIGN_UP, invitation }));
}

/** Gives the account, with its email up to date. A newcomer gets one if SIGN_UP allows it. */
export function admit(identity: Identity, invitation?: string): Promise<Result<Account>> {
  return attemptRow(
    accountRow,
    adminDb().rpc("admit", { ...detailsOf(identity), sign_up: settings().SIGN_UP, invitation }),
  );
}

/** Ends the account at once, and leaves the rest to jobs, one of which needs the token. */
export async function closeAccount(uid: string, refreshToken: string): Promise<void> {
  const sealed_refresh_token = await seal(SEALED_AS, refreshToken);
  await run(adminDb().rpc("close_account", { uid, sealed_refresh_token }));
}

export async function recordVerifiedEmail(uid: string, email: string): Promise<void> {
  const account = await findAccount(uid);
  if (!account) return;
  await run(
    adminDb().from("accounts").update({ email, email_verified: true }).eq("profile_id", account.id),
  );
}

/** Refuses every session and bearer token from a sign-in before that time. */
export async function refuseSignInsBefore({ id }: Account, time: string): Promise<void> {
  await run(adminDb().from("accounts").update({ valid_after: time }).eq("profile_id", id));
  // Firebase counts whole seconds, so `valid_after` alone would spare a session of the same second.
  await run(adminDb().from("sessions").delete().eq("profile_id", id));
}

/** Firebase counts whole seconds, so all of this one is refused, and waited out for the next login's sake. */
export async function signOutEverywhere(account: Account): Promise<void> {
  const nextSecond = (Math.floor(Date.now() / 1000) + 1) * 1000;
  await refuseSignInsBefore(account, new Date(nextSecond).toISOString());
  while (Date.now() < nextSecond) await sleep(nextSecond - Date.now());
}
