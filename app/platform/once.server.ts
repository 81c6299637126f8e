// Makes a form safe to send twice. Its `clientId` and its content together say which sends are one:
// Back brings up a used form with its old id, and the same words are then a repeat, but new ones are not.
import { createHash } from "node:crypto";
import { z } from "zod";
import { ok, refuse, type Result } from "#app/lib/result.ts";
import { sleep } from "#app/lib/wait.ts";
import { logFault } from "./log.server.ts";
import { run } from "./queries.server.ts";
import { currentScope } from "./scope.server.ts";
import { keyedHash, seal, unseal } from "./secrets.server.ts";
import { adminDb } from "./supabase.server.ts";

/** Renewed while the work runs, so a claim runs out only if its site has died. */
const CLAIM_SECONDS = 15;
const RENEW_EVERY_MS = 5000;
const ANSWER_SECONDS = 24 * 3600;
const LONGEST_PAUSE_MS = 1000;

const CUT_OFF =
  "The site was interrupted when this was first sent, so it may have gone through. Check in another tab, and send it again if it did not.";

const claimRow = z.object({
  isFirst: z.boolean(),
  wasCutOff: z.boolean(),
  answer: z.string().nullable(),
});

type Fields = Iterable<[name: string, value: unknown]>;

async function hashOfFile(file: File): Promise<string> {
  const hash = createHash("sha256").update(JSON.stringify(file.name));
  for await (const chunk of file.stream()) hash.update(chunk);
  return hash.digest("base64url");
}

/**
 * What tells this send from others, or undefined for a form with no `clientId`. A table with a
 * `client_id` of its own takes this, and needs no `doOnce`.
 */
export async function sendIdOf(fields: Fields): Promise<string | undefined> {
  const entries = [...fields];
  if (!entries.some(([name, value]) => name === "clientId" && value)) return undefined;

  const hash = createHash("sha256");
  for (const [name, value] of entries) {
    hash.update(JSON.stringify([name, value instanceof File ? await hashOfFile(value) : value]));
  }
  return hash.digest("base64url");
}

/** Waits while another request is at work on the form, until there is an answer or the claim is ours. */
async function claim(key: string): Promise<z.infer<typeof claimRow>> {
  for (let pause = 50; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
    const asked = adminDb().rpc("claim_form", { form_key: key, seconds: CLAIM_SECONDS });
    const claimed = claimRow.parse(await run(asked));
    if (claimed.isFirst || claimed.answer) return claimed;
    await sleep(pause);
  }
}

/** A failure here must not turn work that is done into an error. */
async function keep(key: string, seconds: number, answer?: string): Promise<void> {
  await run(adminDb().rpc("keep_form", { form_key: key, seconds, sealed_answer: answer })).catch(
    (fault: unknown) => logFault("Noting a sent form", fault),
  );
}

/**
 * Does the work for the first send of these fields, and gives a repeat the same value, which has to
 * survive JSON. A refusal or a fault is not remembered, so the next send tries again.
 */
export async function doOnce<Value>(
  request: Request,
  fields: Fields,
  work: () => Promise<Result<Value>> | Result<Value>,
): Promise<Result<Value>> {
  const sendId = await sendIdOf(fields);
  if (!sendId) return work();

  // The answer is sealed under this, so only the same send from the same sign-in can open it.
  const send = `sent form ${currentScope()?.signIn} ${new URL(request.url).pathname} ${sendId}`;
  const key = keyedHash("sent form", send);
  const { answer: earlier, wasCutOff } = await claim(key);
  if (earlier) return ok((JSON.parse(await unseal(send, earlier)) as { value: Value }).value);

  const renewal = setInterval(() => void keep(key, CLAIM_SECONDS), RENEW_EVERY_MS);
  let answer: string | undefined;
  try {
    const outcome = wasCutOff ? refuse(409, CUT_OFF) : await work();
    if (outcome.ok) answer = await seal(send, JSON.stringify({ value: outcome.value }));
    return outcome;
  } finally {
    clearInterval(renewal);
    await keep(key, answer ? ANSWER_SECONDS : 0, answer);
  }
}
