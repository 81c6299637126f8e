// The lines that a viewer has typed and the site has not stored yet.
import { randomId } from "#app/lib/ids.ts";
import { oneAtATime } from "#app/lib/wait.ts";
import { announce } from "#app/platform/broadcasts.ts";
import { askSite } from "#app/platform/site-calls.client.ts";
import type { Line } from "./stream.ts";

const RETRY_MS = 3000;
const NO_ANSWER = "Not sent yet. Trying again...";
const NO_SESSION = "Not sent yet. Log in again in another tab, and it will be.";

export const LINE_STORED = "lineStored";

export interface StoredLine {
  streamId: string;
  line: Line;
}

export interface Unsent {
  clientId: string;
  body: string;
  /** Why it was refused. It stays until it is removed or tried again. */
  refusal?: string;
  /** Why it waits, and for how long if the site said. Those after it wait too. */
  delay?: { cause: string; seconds?: number };
}

/** It goes on sending when its viewer moves to another page of the site. */
export class Outbox {
  readonly #streamId: string;
  readonly #authorId: string;
  readonly #onChange: (unsent: Unsent[]) => void;
  readonly #askBeforeLeaving = (event: Event): void => event.preventDefault();
  #unsent: Unsent[] = [];
  #retry: ReturnType<typeof setTimeout> | undefined;

  constructor(streamId: string, authorId: string, onChange: (unsent: Unsent[]) => void) {
    this.#streamId = streamId;
    this.#authorId = authorId;
    this.#onChange = onChange;
  }

  add(body: string, clientId = randomId()): void {
    this.#set([...this.#without(clientId), { clientId, body }]);
    if (!this.#next()?.delay) void this.flush();
  }

  remove(clientId: string): void {
    const wasNext = this.#next()?.clientId === clientId;
    this.#set(this.#without(clientId));
    if (wasNext) void this.flush();
  }

  /** One at a time, so that they keep their order. */
  readonly flush = oneAtATime(async () => {
    clearTimeout(this.#retry);
    for (let line = this.#next(); line; line = this.#next()) {
      const delay = await this.#deliver(line);
      if (!delay) continue;
      this.#update({ ...line, delay });
      const waitMs = delay.seconds ? delay.seconds * 1000 : RETRY_MS;
      this.#retry = setTimeout(() => void this.flush(), waitMs);
      return;
    }
  });

  async #deliver({ clientId, body }: Unsent): Promise<Unsent["delay"]> {
    const streamId = this.#streamId;
    // The author is named, in case someone else has since signed in on this browser.
    const draft = { clientId, line: body, authorId: this.#authorId };
    const answer = await askSite<Line>(`streams/${streamId}/say`, draft).catch(() => undefined);
    if (!answer) return { cause: NO_ANSWER };

    if (answer.ok) {
      announce(LINE_STORED, { streamId, line: answer.value } satisfies StoredLine);
      this.#set(this.#without(clientId));
    } else if (answer.status === 401) {
      return { cause: NO_SESSION };
    } else if (answer.status === 429) {
      // The page counts the wait down, in place of the message's own figure.
      const cause = answer.message.replace(/ Try again.*/, "");
      return { cause, seconds: answer.retryAfterSeconds };
    } else {
      this.#update({ clientId, body, refusal: answer.message });
    }
    return undefined;
  }

  #next(): Unsent | undefined {
    return this.#unsent.find(({ refusal }) => !refusal);
  }

  #without(clientId: string): Unsent[] {
    return this.#unsent.filter((line) => line.clientId !== clientId);
  }

  #update(changed: Unsent): void {
    this.#set(this.#unsent.map((line) => (line.clientId === changed.clientId ? changed : line)));
  }

  #set(unsent: Unsent[]): void {
    this.#unsent = unsent;
    if (this.#next()) window.addEventListener("beforeunload", this.#askBeforeLeaving);
    else window.removeEventListener("beforeunload", this.#askBeforeLeaving);
    this.#onChange(unsent);
  }
}
