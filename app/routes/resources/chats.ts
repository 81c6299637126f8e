import { viewerResource } from "#app/features/auth/resource.server.ts";
import { CHATS_A_PAGE, listChats } from "#app/features/messages/queries.server.ts";
import { pageAt } from "#app/lib/paging.ts";
import { ok } from "#app/lib/result.ts";

export const loader = viewerResource("GET", async ({ request, db }) =>
  ok(await listChats(db, pageAt(request.url, CHATS_A_PAGE))),
);
export const action = loader;
