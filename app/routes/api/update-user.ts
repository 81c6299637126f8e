import { json } from "@remix-run/node";
import { findAccount } from "#app/features/auth/accounts.server.ts";
import { assertIsCaller, requireCaller } from "#app/features/auth/caller.server.ts";
import { toApiAccount } from "#app/features/profiles/api.server.ts";
import { USER_OPERATIONS } from "#app/features/profiles/operations.server.ts";
import { updateProfile } from "#app/features/profiles/update-profile.server.ts";
import { endpoint, readJson, valueOrThrow } from "#app/platform/api.server.ts";
import { orNotFound } from "#app/platform/responses.server.ts";

export const action = endpoint("PUT", async ({ request }) => {
  const { caller, db } = await requireCaller(request);
  const { uid, ...changes } = await readJson(request, USER_OPERATIONS.updateUser.json);
  assertIsCaller(caller, uid);
  valueOrThrow(await updateProfile(db, caller.id, changes));
  return json(toApiAccount(orNotFound(await findAccount(caller.uid), "User not found")));
});
export const loader = action;
