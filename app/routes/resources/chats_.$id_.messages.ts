import { z } from "zod";
import { viewerResource } from "#app/features/auth/resource.server.ts";
import { messageSchema } from "#app/features/messages/schema.ts";
import { sendMessage } from "#app/features/messages/send-message.server.ts";
import { refuse } from "#app/lib/result.ts";
import { readJson } from "#app/platform/api.server.ts";

export const action = viewerResource("POST", async ({ request, params, session, db }) => {
  const { senderId, ...draft } = await readJson(
    request,
    messageSchema.extend({ senderId: z.string() }),
  );
  if (senderId !== session.account.id) return refuse(403, "Someone else is signed in now.");
  return sendMessage(db, params.id, draft);
});
export const loader = action;
