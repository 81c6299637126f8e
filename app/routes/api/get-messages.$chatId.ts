import { json } from "@remix-run/node";
import { requireCaller } from "#app/features/auth/caller.server.ts";
import { nextRange } from "#app/features/messages/api.server.ts";
import { NO_CHAT } from "#app/features/messages/chat.ts";
import { findHistory } from "#app/features/messages/queries.server.ts";
import { rangeSchema } from "#app/features/messages/schema.ts";
import { endpoint, linkOnTo, readQuery, requestedPage } from "#app/platform/api.server.ts";
import { orNotFound } from "#app/platform/responses.server.ts";

export const loader = endpoint("GET", async ({ request, params }) => {
  const { db } = await requireCaller(request);
  const range = { ...readQuery(request, rangeSchema), size: requestedPage(request).size };
  const history = orNotFound(await findHistory(db, params.chatId, range), NO_CHAT);
  return json(history.messages, linkOnTo(request, nextRange(history, range.after !== undefined)));
});
export const action = loader;
