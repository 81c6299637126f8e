import { viewerResource } from "#app/features/auth/resource.server.ts";
import { searchAt } from "#app/features/profiles/search.server.ts";

export const loader = viewerResource(
  "GET",
  async ({ request, context }) => (await searchAt(request.url, context.clientAddress)).found,
);
export const action = loader;
