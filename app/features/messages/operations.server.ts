import { z } from "zod";
import { pageSchema } from "#app/platform/api.server.ts";
import { apiNotice, callerId, type Operations } from "#app/platform/openapi.server.ts";
import { apiChat, apiMessage } from "./api.server.ts";
import { messageSchema, rangeSchema, readSchema, startChatSchema } from "./schema.ts";

export const MESSAGE_OPERATIONS = {
  createChat: {
    route: "POST /create-chat",
    summary: "The caller's one chat with that user, new or not",
    token: "required",
    json: startChatSchema,
    gives: apiChat,
    refuses: [404, 429],
  },
  listChats: {
    route: "GET /get-chats",
    summary: "The caller's chats, most recently active first",
    token: "required",
    query: pageSchema,
    gives: apiChat.array(),
  },
  getChat: {
    route: "GET /get-chat/{chatId}",
    summary: "One of the caller's chats",
    token: "required",
    gives: apiChat,
  },
  listMessages: {
    route: "GET /get-messages/{chatId}",
    summary: "The newest messages, or those `before` or `after` a `seq`, oldest first",
    token: "required",
    query: rangeSchema.extend({ limit: pageSchema.shape.limit }),
    gives: apiMessage.array(),
  },
  sendMessage: {
    route: "POST /send-message/{chatId}",
    summary: "Send a message. A repeat with the same `clientId` gives the first.",
    token: "required",
    json: messageSchema.extend({ chatId: z.string().optional(), senderId: callerId }),
    gives: apiMessage,
    refuses: [403, 409, 429],
  },
  markRead: {
    route: "POST /mark-read/{chatId}",
    summary: "Mark a chat as read, up to a `seq`",
    token: "required",
    json: readSchema,
    gives: apiNotice,
  },
} satisfies Operations;
