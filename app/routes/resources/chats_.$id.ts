import { viewerResource } from "#app/features/auth/resource.server.ts";
import { MESSAGES_A_PAGE, NO_CHAT } from "#app/features/messages/chat.ts";
import { findHistory } from "#app/features/messages/queries.server.ts";
import { rangeSchema } from "#app/features/messages/schema.ts";
import { ok, refuse } from "#app/lib/result.ts";
import { readQuery } from "#app/platform/api.server.ts";

export const loader = viewerResource("GET", async ({ request, params, db }) => {
  const history = await findHistory(db, params.id, {
    ...readQuery(request, rangeSchema),
    size: MESSAGES_A_PAGE,
  });
  return history ? ok(history) : refuse(404, NO_CHAT);
});
export const action = loader;
