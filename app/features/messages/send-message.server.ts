import { randomUUID } from "node:crypto";
import type { z } from "zod";
import { isUuid } from "#app/lib/ids.ts";
import { refuse, type Result } from "#app/lib/result.ts";
import { attemptRow } from "#app/platform/queries.server.ts";
import type { Db } from "#app/platform/supabase.server.ts";
import { NO_CHAT, type Message } from "./chat.ts";
import { messageRow } from "./queries.server.ts";
import type { messageSchema } from "./schema.ts";

type Draft = z.infer<typeof messageSchema>;

/** A repeat with the same `clientId` stores nothing, and gives the first message. */
export async function sendMessage(
  db: Db,
  chatId: string | undefined,
  { messageText, clientId = randomUUID() }: Draft,
): Promise<Result<Message>> {
  if (!isUuid(chatId)) return refuse(404, NO_CHAT);
  return attemptRow(
    messageRow,
    db.rpc("send_message", { chat_id: chatId, body: messageText, client_id: clientId }),
  );
}
