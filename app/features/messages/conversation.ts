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
  readonly #isNewest: boolean;
  readonly #listeners = new Set<() => void>();
  #thread: Thread;
  #readSeq: number;
  /** The chat's revision when the oldest copy in the thread was fetched. */
  #revision: number;
  #isAtEnd = true;

  /** `isNewest` is false for a page from the middle of a chat, which new messages would not follow on. */
  constructor(opened: History, server: ChatServer, isWatched: () => boolean, isNewest = true) {
    this.#chat = opened.chat;
    this.#server = server;
    this.#isWatched = isWatched;
    this.#isNewest = isNewest;
    this.#revision = opened.chat.revision;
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

    if (event === "chatChanged") {
      await this.catchUp();
    } else if (event === "chatRead") {
      const { userId, seq } = payload as ReadReceipt;
      if (userId === this.#chat.otherUser.id) this.apply({ type: "read", seq });
    } else if (event === "receiveMessage" && this.#isNewest) {
      this.apply({ type: "messages", messages: [payload as Message] });
      await (this.#thread.ahead.length > 0 ? this.catchUp() : this.#markRead());
    }
  }

  /** Fetches all that follows the last number known without a gap. After a failure, a resync will. */
  readonly catchUp = oneAtATime(async () => {
    for (;;) {
      const history = await this.#load({ after: lastSeqOf(this.#thread) });
      if (!history) return;
      const { lastMessage, revision } = history.chat;
      if (revision > this.#revision) await this.#fetchAgain(revision);
      if (!this.#isNewest) return;
      if (lastSeqOf(this.#thread) >= (lastMessage?.seq ?? 0)) return this.#markRead();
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
    const { chat, messages } = history;
    if (this.#isNewest || "before" in range) this.apply({ type: "messages", messages });
    this.apply({ type: "chat", chat });
    this.apply({ type: "read", seq: chat.otherReadSeq });
    // A slow answer may hold words that have been removed since.
    if (chat.revision < this.#revision) {
      this.#revision = chat.revision;
      void this.catchUp();
    }
    return history;
  }

  /** Replaces every message in the thread, newest first, since the revision does not say which changed. */
  async #fetchAgain(revision: number): Promise<void> {
    const earlier = this.#revision;
    this.#revision = revision;
    let before = (this.#thread.ahead.at(-1)?.seq ?? lastSeqOf(this.#thread)) + 1;
    while (before > firstSeqOf(this.#thread)) {
      const history = await this.#server.history({ before });
      if (!history) {
        this.#revision = Math.min(earlier, this.#revision);
        return;
      }
      this.apply({ type: "revised", messages: history.messages });
      before = history.messages[0]?.seq ?? 0;
    }
  }

  /** Never past a gap, and only while the viewer can see the end of the chat. */
  readonly #markRead = oneAtATime(async () => {
    const seq =
      this.#thread.run.findLast(({ senderId }) => senderId === this.#chat.otherUser.id)?.seq ?? 0;
    if (seq <= this.#readSeq || !this.#isAtEnd || !this.#isWatched()) return;
    if ((await this.#server.markRead(seq)) !== undefined) this.#readSeq = seq;
  });
}
