import { ok, refuse, type Result } from "#app/lib/result.ts";
import * as firebase from "#app/platform/firebase.server.ts";
import { countAttempt } from "#app/platform/rate-limits.server.ts";
import { beginEmailChange, spellingsOf, type Account } from "./accounts.server.ts";
import { signInAgain, type Proof } from "./credentials.server.ts";
import { failingAs, toResult } from "./firebase-refusals.server.ts";
import { EMAIL_CHANGE_FAILURE } from "./schema.ts";

/** Sends a link to the new address. Nothing changes until it is used. */
export function requestEmailChange(
  account: Account,
  { email: typed, ...proof }: { email: string } & Proof,
  clientAddress: string,
): Promise<Result<string>> {
  return failingAs(EMAIL_CHANGE_FAILURE, async () => {
    const spellings = await spellingsOf(typed);
    if (account.email && spellings.includes(account.email))
      return refuse(400, "That is already your address.", "email");
    const [email] = spellings;

    const mayTry = await countAttempt("log-in", clientAddress);
    if (!mayTry.ok) return mayTry;
    const signIn = await signInAgain(account, proof);
    if (!signIn.ok) return signIn;

    const maySend = await countAttempt("send-link", clientAddress);
    if (!maySend.ok) return maySend;
    const begun = await beginEmailChange(account, email);
    if (!begun.ok) return begun;
    const sent = toResult(await firebase.sendEmailChangeLink(signIn.value.idToken, email));
    return sent.ok ? ok(typed) : sent;
  });
}
