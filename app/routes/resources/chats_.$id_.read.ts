import { viewerResource } from "#app/features/auth/resource.server.ts";
import { markRead } from "#app/features/messages/mark-read.server.ts";
import { readSchema } from "#app/features/messages/schema.ts";
import { readJson } from "#app/platform/api.server.ts";

export const action = viewerResource("POST", async ({ request, params, db }) =>
  markRead(db, params.id, (await readJson(request, readSchema)).seq),
);
export const loader = action;
