import { done, type Result } from "#app/lib/result.ts";
import * as firebase from "#app/platform/firebase.server.ts";
import { logFault } from "#app/platform/log.server.ts";
import { countAttempt } from "#app/platform/rate-limits.server.ts";
import { closeAccount, type Account } from "./accounts.server.ts";
import { signInAgain, type Proof } from "./credentials.server.ts";
import { failingAs } from "./firebase-refusals.server.ts";
import { DELETION_FAILURE } from "./schema.ts";

/** Counts as an attempt to log in, since it tells whether a password is right. */
export function deleteAccount(
  account: Account,
  proof: Proof,
  clientAddress: string,
): Promise<Result> {
  return failingAs(DELETION_FAILURE, async () => {
    const allowed = await countAttempt("log-in", clientAddress);
    if (!allowed.ok) return allowed;
    const signIn = await signInAgain(account, proof);
    if (!signIn.ok) return signIn;

    const { refreshToken } = signIn.value;
    await closeAccount(account.uid, refreshToken);
    // A job makes sure of it, but may run too late for this sign-in to count as recent.
    await firebase
      .deleteAccount(account.uid, refreshToken)
      .catch((fault: unknown) => logFault("Deleting a Firebase account", fault));
    return done;
  });
}
