import { requireCaller } from "#app/features/auth/caller.server.ts";
import { toApiChat } from "#app/features/messages/api.server.ts";
import { listChats } from "#app/features/messages/queries.server.ts";
import { endpoint, listResponse, requestedPage } from "#app/platform/api.server.ts";

export const loader = endpoint("GET", async ({ request }) => {
  const { db } = await requireCaller(request);
  const chats = await listChats(db, requestedPage(request));
  return listResponse(request, chats, toApiChat);
});
export const action = loader;
