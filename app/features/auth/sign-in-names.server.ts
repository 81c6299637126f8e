// A player sends no credentials, so an address that is made for one viewer names their sign-in.
// A browser's name is the hash of its session, which signs nobody in. An app's is its sign-in's time.
import type { Identity } from "#app/platform/id-tokens.server.ts";
import { currentScope } from "#app/platform/scope.server.ts";

export type SignInRef = { tokenHash: string } | Pick<Identity, "signedInAt">;

/** Notes whom the present request comes from. */
export function noteSignIn(signIn: SignInRef): void {
  const scope = currentScope();
  if (!scope) return;
  scope.signIn = "tokenHash" in signIn ? signIn.tokenHash : String(Date.parse(signIn.signedInAt));
}

/** Undefined for a visitor, and outside a request. */
export function presentSignInName(): string | undefined {
  return currentScope()?.signIn;
}

export function signInNamed(name: string): SignInRef {
  return /^\d+$/.test(name)
    ? { signedInAt: new Date(Number(name)).toISOString() }
    : { tokenHash: name };
}
