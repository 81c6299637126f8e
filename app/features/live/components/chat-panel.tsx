import { useEffect, useId, useMemo, useState, type ReactElement } from "react";
import { LoginLink } from "#app/features/auth/components/login-link.tsx";
import { Outbox, type Unsent } from "#app/features/live/outbox.ts";
import type { Chat, Stream } from "#app/features/live/stream.ts";
import { buttonClass } from "#app/ui/button.tsx";
import { LineForm, SlowModeForm } from "./chat-forms.tsx";
import { ChatLog } from "./chat-log.tsx";
import { UnsentLines } from "./unsent-lines.tsx";

interface Props {
  stream: Stream;
  chat: Chat;
  creatorId: string;
  viewerId: string | undefined;
}

export function ChatPanel({ stream, chat, ...people }: Props): ReactElement {
  const headingId = useId();
  const { id, slowSeconds, phase } = stream;
  const { viewerId = "" } = people;
  const isOpen = phase !== "ended";

  const [unsent, setUnsent] = useState<Unsent[]>([]);
  const [typed, setTyped] = useState(0);
  const outbox = useMemo(() => new Outbox(id, viewerId, setUnsent), [id, viewerId]);
  // What slow mode holds need not wait out a setting that has changed.
  useEffect(() => void outbox.flush(), [outbox, slowSeconds]);
  // A line's broadcast can come before the answer to sending it.
  const isInChat = ({ clientId }: Unsent) => chat.lines.some((line) => line.clientId === clientId);

  function send(body: string): void {
    outbox.add(body);
    setTyped(typed + 1);
  }

  return (
    <section
      id="chat"
      aria-labelledby={headingId}
      className="flex h-96 scroll-mt-20 flex-col rounded-2xl border bg-surface xl:h-128"
    >
      <header className="flex min-h-13 items-center justify-between gap-3 border-b px-4">
        <h2 id={headingId} className="shrink-0 font-semibold">
          Live chat
        </h2>
        {isOpen && people.viewerId === people.creatorId ? (
          <SlowModeForm seconds={slowSeconds} />
        ) : (
          slowSeconds > 0 && <p className="text-sm text-muted">Slow mode: {slowSeconds} s</p>
        )}
      </header>
      <ChatLog streamId={id} chat={chat} typed={typed} {...people} />
      <UnsentLines lines={unsent.filter((line) => !isInChat(line))} outbox={outbox} />
      <div className="border-t p-3">
        {!isOpen ? (
          <p className="text-center text-sm text-muted">The chat is closed.</p>
        ) : people.viewerId ? (
          <LineForm clientId={chat.clientId} onSend={send} />
        ) : (
          <LoginLink className={buttonClass("secondary", "w-full")}>Log in to chat</LoginLink>
        )}
      </div>
    </section>
  );
}
