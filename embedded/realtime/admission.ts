import { errors } from "jose";
import { type Caller, identifyCaller } from "#embedded/supabase/caller.ts";
import { mayRead, mayWrite } from "./policies.ts";
import type { Realtime } from "./realtime.ts";
import { Refusal } from "./refusal.ts";
import type { Room } from "./rooms.ts";

/** What one token allows in one room. Reading is not asked about again until the next token. */
export interface Admission {
  token: string | undefined;
  /** In milliseconds. An API key has no end. */
  expiresAt: number | undefined;
  mayWrite(): Promise<boolean>;
}

/** supabase-js sends its API key in place of a token when nobody is signed in. */
export function asToken(given: string | null | undefined): string | undefined {
  return given && !given.startsWith("sb_") ? given : undefined;
}

export const tokenExpired = (): Refusal => new Refusal("InvalidJWTToken", "Token has expired");

function refusalFor(error: unknown): Refusal {
  if (error instanceof errors.JWTExpired) return tokenExpired();
  if (error instanceof errors.JWSSignatureVerificationFailed) {
    return new Refusal("JwtSignatureError", "The token's signature is wrong");
  }
  if (error instanceof errors.JWSInvalid) return new Refusal("MalformedJWT", "The token is no JWT");
  return new Refusal("InvalidJWTToken", "The token's claims are not valid");
}

async function identify({ config }: Realtime, apiKey: string, token?: string): Promise<Caller> {
  const caller = await identifyCaller(config, { apiKey, token }).catch((error: unknown) => {
    throw refusalFor(error);
  });
  if (token && !Number.isInteger(caller.exp)) {
    throw new Refusal("InvalidJWTToken", "The token needs a whole number as its `exp`");
  }
  return caller;
}

/** Throws a `Refusal` unless the token is good and may read the room. */
export async function admit(
  realtime: Realtime,
  { topic, isPrivate }: Room,
  { apiKey, token }: { apiKey: string; token: string | undefined },
): Promise<Admission> {
  const caller = await identify(realtime, apiKey, token);
  if (isPrivate && !(await mayRead(realtime.pool, caller, topic))) {
    throw new Refusal("Unauthorized", `No policy lets you read the topic ${topic}`);
  }

  return {
    token,
    expiresAt: caller.exp && caller.exp * 1000,
    // Stricter than hosted Supabase, which keeps the first answer until the next token.
    mayWrite: async () => !isPrivate || mayWrite(realtime.pool, caller, topic),
  };
}
