import { z } from "zod";
import { personRow, type Person } from "#app/features/auth/person.server.ts";
import { isUuid } from "#app/lib/ids.ts";
import { pageArguments, toPageBy, type Page, type PageRequest } from "#app/lib/paging.ts";
import { run, timestamp } from "#app/platform/queries.server.ts";
import type { Db } from "#app/platform/supabase.server.ts";
import { MESSAGES_A_PAGE, type Chat, type History, type Message, type OpenedChat } from "./chat.ts";
import type { rangeSchema } from "./schema.ts";

export const CHATS_A_PAGE = 40;

/** Parses `private.message_json`. */
export const messageRow: z.ZodType<Message> = z.object({
  _id: z.string(),
  chatId: z.string(),
  seq: z.number(),
  senderId: z.string(),
  clientId: z.string(),
  messageText: z.string(),
  timestamp,
  readStatus: z.boolean(),
});

/** Its id is the one that `private.message_json` gives their messages. */
const DELETED_PERSON: Person = {
  id: "00000000-0000-0000-0000-000000000000",
  uid: "",
  username: "",
  fullName: "Deleted account",
  description: "",
  avatarUrl: null,
  isDemo: false,
  createdAt: new Date(0).toISOString(),
};

const sideId = z
  .string()
  .nullable()
  .transform((id) => id ?? DELETED_PERSON.id);

const chatRow = z
  .object({
    id: z.string(),
    userId: sideId,
    influencerId: sideId,
    revision: z.number(),
    activeAt: timestamp.nullable(),
    otherUser: personRow.nullable(),
    isWithMember: z.boolean(),
    otherReadSeq: z.number(),
    unreadCount: z.number(),
    lastMessage: messageRow.nullable(),
  })
  .transform(({ otherUser, ...chat }): Chat => ({
    ...chat,
    otherUser: otherUser ?? DELETED_PERSON,
    isDeleted: !otherUser,
  }));

const historyRow = z.object({ chat: chatRow, messages: messageRow.array() });
const openedRow = historyRow.extend({ firstUnreadSeq: z.number().nullable() });

export async function listChats(db: Db, page: PageRequest): Promise<Page<Chat>> {
  const rows = await run(db.rpc("list_chats", pageArguments(page)));
  return toPageBy(({ activeAt }) => timestamp.parse(activeAt), chatRow.array().parse(rows), page);
}

/** Null if there is no such chat, or if it is other people's. */
export async function findChat(db: Db, id: string | undefined): Promise<Chat | null> {
  return isUuid(id)
    ? chatRow.nullable().parse(await run(db.rpc("get_chat", { chat_id: id })))
    : null;
}

/** False for other people's chats too. */
export async function allowsTyping(db: Db, id: string | undefined): Promise<boolean> {
  return isUuid(id) && run(db.rpc("allows_typing", { chat_id: id }));
}

export async function findHistory(
  db: Db,
  id: string | undefined,
  { size, before, after }: z.infer<typeof rangeSchema> & { size: number },
): Promise<History | null> {
  if (!isUuid(id)) return null;
  const query = db.rpc("get_messages", {
    chat_id: id,
    page_size: size,
    before_seq: before,
    after_seq: after,
  });
  return historyRow.nullable().parse(await run(query));
}

/** Without `before`, it gives the page with the first unread, or else the newest, and marks the chat read. */
export async function openChat(
  db: Db,
  id: string | undefined,
  before?: number,
): Promise<OpenedChat | null> {
  if (!isUuid(id)) return null;
  const query = db.rpc("open_chat", {
    chat_id: id,
    page_size: MESSAGES_A_PAGE,
    before_seq: before,
  });
  return openedRow.nullable().parse(await run(query));
}
