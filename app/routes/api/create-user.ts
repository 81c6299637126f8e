import { json } from "@remix-run/node";
import { admit } from "#app/features/auth/accounts.server.ts";
import { assertIsCaller, requireIdentity } from "#app/features/auth/caller.server.ts";
import { toApiAccount } from "#app/features/profiles/api.server.ts";
import { USER_OPERATIONS } from "#app/features/profiles/operations.server.ts";
import { endpoint, readJson, valueOrThrow } from "#app/platform/api.server.ts";
import { countAttempt } from "#app/platform/rate-limits.server.ts";

export const action = endpoint("POST", async ({ request, context }) => {
  const { identity, account } = await requireIdentity(request);
  const body = await readJson(request, USER_OPERATIONS.createUser.json);
  assertIsCaller(account ?? identity, body.uid);
  if (!account) valueOrThrow(await countAttempt("sign-up", context.clientAddress));
  const named = { ...identity, name: body.fullName ?? identity.name };
  return json(toApiAccount(valueOrThrow(await admit(named, body.invitation ?? undefined))));
});
export const loader = action;
