import { z } from "zod";
import { requiredText } from "#app/lib/fields.ts";

export const messageSchema = z.object({
  messageText: requiredText({ label: "Message", max: 4000 }),
  clientId: requiredText({ label: "clientId", max: 100 }).optional(),
});

export const startChatSchema = z.object({
  otherUsername: requiredText({ label: "Username", max: 100 }),
});

const NOT_A_SEQ = "must be a message's seq";
const seq = z.coerce.number({ error: NOT_A_SEQ }).pipe(z.int32(NOT_A_SEQ).min(0, NOT_A_SEQ));

export const readSchema = z.object({ seq });

/** Which page of a chat: neither gives the newest. */
export const rangeSchema = z.object({ before: seq.optional(), after: seq.optional() });

/** The page that a screen's `?before=` asks for. A mangled link opens the newest. */
export function beforeAt(url: string): number | undefined {
  return rangeSchema.safeParse(Object.fromEntries(new URL(url).searchParams)).data?.before;
}
