import { oneAtATime } from "#app/lib/wait.ts";

const IDLE_MS = 1000;
/** The notice is repeated while typing goes on, so that silence can be taken for having gone. */
const REPEAT_MS = 2000;
const GONE_AFTER_MS = 5000;

type Timer = ReturnType<typeof setTimeout>;

/** Turns keystrokes into `userTyping` and `userStopTyping`. */
export class Typist {
  readonly #send: (event: string) => void;
  #idle: Timer | undefined;
  #announcedAt: number | null = null;

  constructor(send: (event: string) => void) {
    this.#send = send;
  }

  keystroke(): void {
    if (this.#announcedAt === null || Date.now() - this.#announcedAt >= REPEAT_MS) {
      this.#announcedAt = Date.now();
      this.#send("userTyping");
    }
    clearTimeout(this.#idle);
    this.#idle = setTimeout(() => this.stop(), IDLE_MS);
  }

  stop(): void {
    clearTimeout(this.#idle);
    if (this.#announcedAt !== null) this.#send("userStopTyping");
    this.#announcedAt = null;
  }
}

/** Listens to a chat's topic. Clients speak there, so all but the other side's typing is ignored. */
export function typingListener(
  otherId: string,
  onChange: (isTyping: boolean) => void,
): (event: string, payload: unknown) => void {
  let gone: Timer | undefined;
  return (event, payload) => {
    const isTheirs = (payload as { userId?: unknown } | null | undefined)?.userId === otherId;
    if (!isTheirs || !["userTyping", "userStopTyping"].includes(event)) return;
    clearTimeout(gone);
    onChange(event === "userTyping");
    if (event === "userTyping") gone = setTimeout(() => onChange(false), GONE_AFTER_MS);
  };
}

/**
 * Passes each `userTyping` on only if `isAllowed` says so then, and keeps the order. Realtime would
 * go on relaying for minutes after a block, a suspension or the end of a session.
 */
export function onlyIfAllowed(
  isAllowed: () => Promise<boolean>,
  pass: (isTyping: boolean) => void,
): (isTyping: boolean) => void {
  let isWanted = false;
  let wasPassed = false;
  const settle = oneAtATime(async () => {
    const isTyping = isWanted && (await isAllowed());
    if (isTyping || wasPassed) pass(isTyping);
    wasPassed = isTyping;
  });
  return (isTyping) => {
    isWanted = isTyping;
    void settle();
  };
}
