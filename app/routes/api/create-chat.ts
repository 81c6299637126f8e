import { json } from "@remix-run/node";
import { requireCaller } from "#app/features/auth/caller.server.ts";
import { toApiChat } from "#app/features/messages/api.server.ts";
import { NO_CHAT } from "#app/features/messages/chat.ts";
import { findChat } from "#app/features/messages/queries.server.ts";
import { startChatSchema } from "#app/features/messages/schema.ts";
import { startChat } from "#app/features/messages/start-chat.server.ts";
import { endpoint, readJson, valueOrThrow } from "#app/platform/api.server.ts";
import { orNotFound } from "#app/platform/responses.server.ts";

export const action = endpoint("POST", async ({ request }) => {
  const { db } = await requireCaller(request);
  const { otherUsername } = await readJson(request, startChatSchema);
  const chatId = valueOrThrow(await startChat(db, otherUsername));
  return json(toApiChat(orNotFound(await findChat(db, chatId), NO_CHAT)));
});
export const loader = action;
