import { json } from "@remix-run/node";
import { requireCaller } from "#app/features/auth/caller.server.ts";
import { markRead } from "#app/features/messages/mark-read.server.ts";
import { readSchema } from "#app/features/messages/schema.ts";
import { endpoint, readJson, valueOrThrow } from "#app/platform/api.server.ts";

export const action = endpoint("POST", async ({ request, params }) => {
  const { db } = await requireCaller(request);
  const { seq } = await readJson(request, readSchema);
  valueOrThrow(await markRead(db, params.chatId, seq));
  return json({ message: "Marked as read" });
});
export const loader = action;
