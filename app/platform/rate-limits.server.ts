import { networkOf } from "#app/lib/addresses.ts";
import { done, refuse, type Result } from "#app/lib/result.ts";
import { run } from "./queries.server.ts";
import { keyedHash } from "./secrets.server.ts";
import { settings } from "./settings.server.ts";
import { adminDb } from "./supabase.server.ts";

/** For each client address. */
const LIMITS = {
  "log-in": { allowed: 30, minutes: 10 },
  "sign-up": { allowed: 30, minutes: 60 },
  "send-link": { allowed: 10, minutes: 60 },
  export: { allowed: 10, minutes: 60 },
  billing: { allowed: 120, minutes: 10 },
  search: { allowed: 300, minutes: 5 },
  view: { allowed: 600, minutes: 60 },
  watch: { allowed: 3000, minutes: 10 },
};

export async function countAttempt(
  kind: keyof typeof LIMITS,
  clientAddress: string,
): Promise<Result> {
  if (settings().RATE_LIMITS === "off") return done;

  const { allowed, minutes } = LIMITS[kind];
  const wait = await run(
    adminDb().rpc("count_attempt", {
      attempt_key: `${kind}:${keyedHash("rate limit", networkOf(clientAddress))}`,
      allowed,
      window_seconds: minutes * 60,
    }),
  );
  if (wait === 0) return done;
  const message = `Too many attempts. Try again in ${Math.ceil(wait / 60)} min.`;
  return { ...refuse(429, message), retryAfterSeconds: wait };
}
