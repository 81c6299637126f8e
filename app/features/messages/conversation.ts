import { oneAtATime } from "#app/lib/wait.ts";
import { RESYNC } from "#app/platform/broadcasts.ts";
import type { Chat, History, Message, ReadReceipt } from "./chat.ts";
import { firstSeqOf, lastSeqOf, reduce, threadOf, type Change, type Thread } from "./thread.ts";

/** Each resolves to undefined if it fails. */
export interface ChatServer {
  history(range: { before: number } | { after: number }): Promise<History | undefined>;
  markRead(seq: number): Promise<unknown>;
}

/** Keeps an open chat's thread true, whatever becomes of the broadcasts. It knows no React. */
export class Conversation {
  readonly #chat: Chat;
  readonly #server: ChatServer;
  readonly #isWatched: () => boolean;
  readonly #listeners = new Set<() => void>();
  #thread: Thread;
  #readSeq: number;
  #isAtEnd = true;

  constructor(opened: History, server: ChatServer, isWatched: () => boolean) {
    this.#chat = opened.chat;
    this.#server = server;
    this.#isWatched = isWatched;
    this.#thread = threadOf(opened);
    this.#readSeq = lastSeqOf(this.#thread);
  }

  readonly snapshot = (): Thread => this.#thread;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  apply(change: Change): void {
    this.#thread = reduce(this.#thread, change);
    for (const listener of this.#listeners) listener();
  }

  /** For the events of the viewer's own topic, on which only the database speaks. */
  async hear(event: string, payload: unknown): Promise<void> {
    if (event === RESYNC) return this.catchUp();
    if ((payload as { chatId?: string } | undefined)?.chatId !== this.#chat.id) return;

    if (event === "chatRead") {
      const { userId, seq } = payload as ReadReceipt;
      if (userId === this.#chat.otherUser.id) this.apply({ type: "read", seq });
    } else if (event === "receiveMessage") {
      this.apply({ type: "messages", messages: [payload as Message] });
      await (this.#thread.ahead.length > 0 ? this.catchUp() : this.#markRead());
    }
  }

  /** Fetches all that follows the last number known without a gap. After a failure, a resync will. */
  readonly catchUp = oneAtATime(async () => {
    for (;;) {
      const history = await this.#load({ after: lastSeqOf(this.#thread) });
      if (!history) return;
      if (lastSeqOf(this.#thread) >= (history.chat.lastMessage?.seq ?? 0)) return this.#markRead();
    }
  });

  /** What comes while the viewer is scrolled up is read only when they are back at the end. */
  setIsAtEnd(isAtEnd: boolean): void {
    this.#isAtEnd = isAtEnd;
    void this.#markRead();
  }

  /** False if it failed. */
  async loadOlder(): Promise<boolean> {
    return (await this.#load({ before: firstSeqOf(this.#thread) })) !== undefined;
  }

  async #load(range: Parameters<ChatServer["history"]>[0]): Promise<History | undefined> {
    const history = await this.#server.history(range);
    if (!history) return undefined;
    this.apply({ type: "messages", messages: history.messages });
    this.apply({ type: "read", seq: history.chat.otherReadSeq });
    return history;
  }

  /** Never past a gap, and only while the viewer can see the end of the chat. */
  readonly #markRead = oneAtATime(async () => {
    const seq =
      this.#thread.run.findLast(({ senderId }) => senderId === this.#chat.otherUser.id)?.seq ?? 0;
    if (seq <= this.#readSeq || !this.#isAtEnd || !this.#isWatched()) return;
    if ((await this.#server.markRead(seq)) !== undefined) this.#readSeq = seq;
  });
}
