import { json } from "@remix-run/node";
import { requireCaller } from "#app/features/auth/caller.server.ts";
import { toApiChat } from "#app/features/messages/api.server.ts";
import { NO_CHAT } from "#app/features/messages/chat.ts";
import { findChat } from "#app/features/messages/queries.server.ts";
import { endpoint } from "#app/platform/api.server.ts";
import { orNotFound } from "#app/platform/responses.server.ts";

export const loader = endpoint("GET", async ({ request, params }) => {
  const { db } = await requireCaller(request);
  return json(toApiChat(orNotFound(await findChat(db, params.chatId), NO_CHAT)));
});
export const action = loader;
