// One chat as a tab knows it. History, broadcasts and the outbox all come through `reduce`, in any
// order and any number of times.
import type { Chat, History, Message, Pending } from "./chat.ts";

export interface Thread {
  chat: Chat;
  /** Numbered without a gap, oldest first. */
  run: Message[];
  /** Later ones that came early. While there are any, something is missing. */
  ahead: Message[];
  pending: Pending[];
  otherReadSeq: number;
}

export type Change =
  | { type: "messages"; messages: Message[] }
  | { type: "revised"; messages: Message[] }
  | { type: "chat"; chat: Chat }
  | { type: "outbox"; pending: Pending[] }
  | { type: "read"; seq: number };

export function threadOf({ chat, messages }: History): Thread {
  return { chat, run: messages, ahead: [], pending: [], otherReadSeq: chat.otherReadSeq };
}

/** Everything up to this number is known. */
export const lastSeqOf = ({ run }: Thread): number => run.at(-1)?.seq ?? 0;
export const firstSeqOf = ({ run }: Thread): number => run[0]?.seq ?? 1;

function withMessages(thread: Thread, messages: Message[]): Thread {
  const loose = new Map([...messages, ...thread.ahead].map((message) => [message.seq, message]));

  function unbrokenFrom(seq: number, step: number): Message[] {
    const found: Message[] = [];
    for (let next = loose.get(seq); next; next = loose.get((seq += step))) found.push(next);
    return found;
  }

  const older = unbrokenFrom(firstSeqOf(thread) - 1, -1).reverse();
  const newer = unbrokenFrom(lastSeqOf(thread) + 1, 1);
  const lastSeq = lastSeqOf(thread) + newer.length;
  const ahead = [...loose.values()]
    .filter(({ seq }) => seq > lastSeq)
    .sort((a, b) => a.seq - b.seq);
  return { ...thread, run: [...older, ...thread.run, ...newer], ahead };
}

/** Replaces the messages that the thread holds, and adds none. */
function withRevised(thread: Thread, messages: Message[]): Thread {
  const revised = new Map(messages.map((message) => [message.seq, message]));
  const revise = (message: Message): Message => revised.get(message.seq) ?? message;
  return { ...thread, run: thread.run.map(revise), ahead: thread.ahead.map(revise) };
}

export function reduce(thread: Thread, change: Change): Thread {
  switch (change.type) {
    case "messages":
      return withMessages(thread, change.messages);
    case "revised":
      return withRevised(thread, change.messages);
    case "chat":
      // A late answer must not bring a deleted account's name back.
      return thread.chat.isDeleted ? thread : { ...thread, chat: change.chat };
    case "outbox":
      return { ...thread, pending: change.pending };
    case "read":
      return { ...thread, otherReadSeq: Math.max(thread.otherReadSeq, change.seq) };
  }
}

/** What to draw: the stored messages in the database's order, then those still on their way. */
export function shownIn(
  thread: Thread,
  viewerId: string,
): { messages: Message[]; pending: Pending[] } {
  const messages = [...thread.run, ...thread.ahead];
  const isStored = ({ clientId }: Pending): boolean =>
    messages.some((message) => message.clientId === clientId && message.senderId === viewerId);
  return { messages, pending: thread.pending.filter((one) => !isStored(one)) };
}
