import { callerOrVisitor } from "#app/features/auth/caller.server.ts";
import { toApiUser } from "#app/features/profiles/api.server.ts";
import { listPeople } from "#app/features/profiles/queries.server.ts";
import { endpoint, listResponse, requestedPage } from "#app/platform/api.server.ts";

export const loader = endpoint("GET", async ({ request }) => {
  const people = await listPeople(await callerOrVisitor(request), requestedPage(request));
  return listResponse(request, people, toApiUser);
});
export const action = loader;
