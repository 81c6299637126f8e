import { json } from "@remix-run/node";
import { requireCaller } from "#app/features/auth/caller.server.ts";
import { toApiUser } from "#app/features/profiles/api.server.ts";
import { searchPeople } from "#app/features/profiles/search.server.ts";
import { endpoint, requestedPage, valueOrThrow } from "#app/platform/api.server.ts";

export const loader = endpoint("GET", async ({ request, context }) => {
  await requireCaller(request);
  const query = new URL(request.url).searchParams.get("query") ?? "";
  const people = await searchPeople(query, requestedPage(request).size, context.clientAddress);
  return json(valueOrThrow(people).map(toApiUser));
});
export const action = loader;
