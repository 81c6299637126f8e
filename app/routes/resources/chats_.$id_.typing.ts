import { viewerResource } from "#app/features/auth/resource.server.ts";
import { allowsTyping } from "#app/features/messages/queries.server.ts";
import { ok } from "#app/lib/result.ts";

export const loader = viewerResource("GET", async ({ params, db }) =>
  ok(await allowsTyping(db, params.id)),
);
export const action = loader;
