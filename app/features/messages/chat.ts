import type { Person } from "#app/features/auth/person.server.ts";

export const MESSAGES_A_PAGE = 50;
export const NO_CHAT = "Conversation not found";

/** The same in pages, in the JSON API and in broadcasts. */
export interface Message {
  _id: string;
  chatId: string;
  /** 1, 2, 3 … in its chat, with no gaps. */
  seq: number;
  senderId: string;
  clientId: string;
  messageText: string;
  timestamp: string;
  readStatus: boolean;
}

/** A message that the viewer has sent, and that the database is not yet known to hold. */
export interface Pending {
  clientId: string;
  chatId: string;
  messageText: string;
  queuedAt: number;
  failure?: { message: string; isFinal: boolean };
}

export interface Chat {
  id: string;
  userId: string;
  influencerId: string;
  /** Goes up whenever the words of a stored message change. */
  revision: number;
  activeAt: string | null;
  otherUser: Person;
  /** The other side has deleted their account: `otherUser` is a stand-in, and nothing can be sent. */
  isDeleted: boolean;
  /** The other side is a paying member of the viewer's. */
  isWithMember: boolean;
  otherReadSeq: number;
  unreadCount: number;
  lastMessage: Message | null;
}

export interface History {
  chat: Chat;
  /** Oldest first. */
  messages: Message[];
}

/** The page that a chat opens with. */
export interface OpenedChat extends History {
  /** The first message that was unread until now, if there was one. */
  firstUnreadSeq: number | null;
}

/** The payload of a `chatRead` broadcast. */
export interface ReadReceipt {
  chatId: string;
  userId: string;
  seq: number;
}

/** The broadcasts after which a list of chats, or a count of unread messages, is out of date. */
export const CHAT_EVENTS = ["receiveMessage", "chatRead", "chatChanged"];

export const chatPath = (id: string): string => `/messages/${id}`;
