import { json } from "@remix-run/node";
import { assertIsCaller, requireCaller } from "#app/features/auth/caller.server.ts";
import { MESSAGE_OPERATIONS } from "#app/features/messages/operations.server.ts";
import { sendMessage } from "#app/features/messages/send-message.server.ts";
import { endpoint, readJson, valueOrThrow } from "#app/platform/api.server.ts";
import { errorResponse } from "#app/platform/responses.server.ts";

export const action = endpoint("POST", async ({ request, params }) => {
  const { caller, db } = await requireCaller(request);
  const body = await readJson(request, MESSAGE_OPERATIONS.sendMessage.json);
  const { chatId = params.chatId, senderId, ...draft } = body;
  assertIsCaller(caller, senderId);
  if (chatId !== params.chatId) throw errorResponse(400, "chatId: must be the one in the path");
  return json(valueOrThrow(await sendMessage(db, chatId, draft)));
});
export const loader = action;
