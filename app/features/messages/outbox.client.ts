// Messages on their way. They are kept in local storage, a key each, until the database has them,
// so they outlast a reload and every tab shows them. Any tab may send one: a repeat stores nothing.
import { randomId } from "#app/lib/ids.ts";
import { oneAtATime } from "#app/lib/wait.ts";
import { RESYNC, announce, onBroadcast } from "#app/platform/broadcasts.ts";
import { readStored, storedKeys, writeStored } from "#app/platform/local-storage.client.ts";
import { askSite } from "#app/platform/site-calls.client.ts";
import type { Message, Pending } from "./chat.ts";

const NOT_SENT = "It will be tried again.";

class Outbox {
  readonly #viewerId: string;
  readonly #prefix: string;
  readonly #pending = new Map<string, Pending>();
  readonly #listeners = new Set<() => void>();
  /** In the order that they were sent. It is replaced, and never changed. */
  pending: Pending[] = [];

  constructor(viewerId: string) {
    this.#viewerId = viewerId;
    this.#prefix = `marquee:outbox:${viewerId}:`;
    for (const key of storedKeys(this.#prefix)) this.#readIn(key);

    window.addEventListener("storage", ({ key, newValue }) => {
      if (!key?.startsWith(this.#prefix)) return;
      this.#readIn(key);
      // Another tab has sent it, and this one may not have heard.
      if (newValue === null) announce(RESYNC);
    });
    onBroadcast((event) => event === RESYNC && void this.flush());
  }

  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  send(chatId: string, messageText: string): void {
    const queuedAt = Math.max(Date.now(), (this.pending.at(-1)?.queuedAt ?? 0) + 1);
    this.retry({ clientId: randomId(), chatId, messageText, queuedAt });
  }

  retry(message: Pending): void {
    this.#store(message.clientId, { ...message, failure: undefined });
    void this.flush();
  }

  discard({ clientId }: Pending): void {
    this.#store(clientId, null);
  }

  /** One at a time, so that they keep their order. A failure holds up only its own chat. */
  readonly flush = oneAtATime(async () => {
    const heldUp = new Map<string, string>();
    for (const message of this.pending) {
      if (message.failure?.isFinal || !this.#pending.has(message.clientId)) continue;
      const delay = heldUp.get(message.chatId) ?? (await this.#deliver(message));
      if (!delay) continue;
      heldUp.set(message.chatId, delay);
      this.#fail(message, { message: delay, isFinal: false });
    }
  });

  /** Says why it must wait: the site did not answer, or wants a new sign-in or a pause first. */
  async #deliver(message: Pending): Promise<string | null> {
    const { chatId, clientId, messageText } = message;
    // The sender is named, in case someone else has since signed in on this browser.
    const body = { clientId, messageText, senderId: this.#viewerId };
    const answer = await askSite<Message>(`chats/${chatId}/messages`, body).catch(() => undefined);
    if (!answer || (!answer.ok && answer.status === 401)) return NOT_SENT;
    if (!answer.ok && answer.status === 429) return `You are sending too fast. ${NOT_SENT}`;

    if (answer.ok) {
      announce("receiveMessage", answer.value);
      this.discard(message);
    } else {
      this.#fail(message, { message: answer.message, isFinal: true });
    }
    return null;
  }

  #fail(message: Pending, failure: Pending["failure"]): void {
    if (this.#pending.has(message.clientId)) this.#store(message.clientId, { ...message, failure });
  }

  #store(clientId: string, message: Pending | null): void {
    writeStored(this.#prefix + clientId, message);
    this.#note(clientId, message);
  }

  #readIn(key: string): void {
    this.#note(key.slice(this.#prefix.length), readStored<Pending>(key));
  }

  #note(clientId: string, message: Pending | null): void {
    if (message) this.#pending.set(clientId, message);
    else this.#pending.delete(clientId);
    this.pending = [...this.#pending.values()].sort((a, b) => a.queuedAt - b.queuedAt);
    for (const listener of this.#listeners) listener();
  }
}

const outboxes = new Map<string, Outbox>();

export function outboxOf(viewerId: string): Outbox {
  const outbox = outboxes.get(viewerId) ?? new Outbox(viewerId);
  outboxes.set(viewerId, outbox);
  return outbox;
}
