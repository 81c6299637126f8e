import { json } from "@remix-run/node";
import { requireIdentity } from "#app/features/auth/caller.server.ts";
import { toApiAccount, toApiUser } from "#app/features/profiles/api.server.ts";
import { findPerson } from "#app/features/profiles/queries.server.ts";
import { endpoint } from "#app/platform/api.server.ts";
import { orNotFound } from "#app/platform/responses.server.ts";
import { dbFor } from "#app/platform/supabase.server.ts";

export const loader = endpoint("GET", async ({ request, params }) => {
  const { account } = await requireIdentity(request);
  const person = orNotFound(
    await findPerson(await dbFor(null), params.uid ?? ""),
    "User not found",
  );
  return json(person.id === account?.id ? toApiAccount(account) : toApiUser(person));
});
export const action = loader;
