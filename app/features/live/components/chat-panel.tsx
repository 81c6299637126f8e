import { useId, type ReactElement } from "react";
import { LoginLink } from "#app/features/auth/components/login-link.tsx";
import type { Chat, Stream } from "#app/features/live/stream.ts";
import { buttonClass } from "#app/ui/button.tsx";
import { LineForm, SlowModeForm } from "./chat-forms.tsx";
import { ChatLine } from "./chat-line.tsx";

interface Props {
  stream: Stream;
  chat: Chat;
  creatorId: string;
  viewerId: string | undefined;
}

export function ChatPanel({ stream, chat, ...people }: Props): ReactElement {
  const headingId = useId();
  const { slowSeconds, phase } = stream;
  const isOpen = phase !== "ended";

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
      {/* Reversed, it stays at its newest line with no script, unless the reader has scrolled up. */}
      <div
        role="log"
        aria-label="Messages"
        tabIndex={0}
        className="flex flex-1 flex-col-reverse overflow-y-auto py-2 text-sm"
      >
        <ul>
          {chat.lines.map((line) => (
            <ChatLine key={line.id} line={line} {...people} />
          ))}
        </ul>
        {chat.lines.length === 0 && <p className="m-auto text-muted">No messages yet.</p>}
      </div>
      <div className="border-t p-3">
        {!isOpen ? (
          <p className="text-center text-sm text-muted">The chat is closed.</p>
        ) : people.viewerId ? (
          <LineForm />
        ) : (
          <LoginLink className={buttonClass("secondary", "w-full")}>Log in to chat</LoginLink>
        )}
      </div>
    </section>
  );
}
