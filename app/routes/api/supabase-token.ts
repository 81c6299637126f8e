import { json } from "@remix-run/node";
import { requireCaller } from "#app/features/auth/caller.server.ts";
import { issueSupabaseToken } from "#app/features/auth/sessions.server.ts";
import { endpoint } from "#app/platform/api.server.ts";

export const loader = endpoint("GET", async ({ request }) => {
  const { caller, identity } = await requireCaller(request);
  return json(await issueSupabaseToken(caller, identity));
});
export const action = loader;
