import { clsx } from "clsx";
import type { ReactElement, ReactNode } from "react";
import type { Chat, Pending } from "#app/features/messages/chat.ts";
import { dayOf, timeOfDay } from "#app/features/messages/days.ts";
import { outboxOf } from "#app/features/messages/outbox.client.ts";
import { shownIn, type Thread } from "#app/features/messages/thread.ts";
import { useHydrated } from "#app/ui/use-hydrated.ts";
import { MessageText } from "./message-text.tsx";

/** Messages from one person that are closer than this share one time. */
const BURST_MS = 5 * 60_000;

interface RowProps {
  seq?: number;
  /** Given on a day's first message. */
  day?: string;
  isFirstUnread?: boolean;
  /** Null for the viewer's own. */
  from: string | null;
  note?: ReactNode;
  children: ReactNode;
}

/** Before any script comes, and without one, `autofocus` scrolls the chat to it. */
function UnreadMark(): ReactElement {
  return (
    <p
      data-unread
      autoFocus
      tabIndex={-1}
      className="my-2 flex items-center gap-3 self-stretch text-xs font-semibold text-link outline-none before:flex-1 before:border-t before:border-current after:flex-1 after:border-t after:border-current"
    >
      Unread
    </p>
  );
}

function Row({ seq, day, isFirstUnread, from, note, children }: RowProps): ReactElement {
  const isOwn = from === null;
  return (
    <li data-seq={seq} className={clsx("flex flex-col", isOwn ? "items-end" : "items-start")}>
      {day && <p className="my-3 self-center text-xs font-medium text-muted">{day}</p>}
      {isFirstUnread && <UnreadMark />}
      <span className="sr-only">{from ?? "You"}:</span>
      <div
        className={clsx(
          "max-w-[min(85%,36rem)] overflow-hidden rounded-3xl px-4 py-2 has-[img]:w-72",
          isOwn ? "bg-accent text-on-accent" : "bg-raised",
          seq === undefined && "opacity-75",
        )}
      >
        {children}
      </div>
      {note && <p className="mx-3 mt-1 mb-2 text-end text-xs text-muted">{note}</p>}
    </li>
  );
}

function PendingNote({ message, viewerId }: { message: Pending; viewerId: string }): ReactNode {
  if (!message.failure) return "Sending...";
  return (
    <>
      <span className="text-danger">Failed to send message. {message.failure.message}</span>{" "}
      <button onClick={() => outboxOf(viewerId).retry(message)} className="p-1.5 link">
        Retry
      </button>
      <button onClick={() => outboxOf(viewerId).discard(message)} className="p-1.5 link">
        Discard
      </button>
    </>
  );
}

interface Props {
  chat: Chat;
  thread: Thread;
  firstUnreadSeq: number | null;
  viewerId: string;
  siteUrl: string;
}

export function MessageList({
  chat,
  thread,
  firstUnreadSeq,
  viewerId,
  siteUrl,
}: Props): ReactElement {
  const zone = useHydrated() ? undefined : "UTC";
  const { messages, pending } = shownIn(thread, viewerId);
  const days = messages.map(({ timestamp }) => dayOf(timestamp, zone));
  const lastSeen = messages.findLast(
    ({ senderId, seq }) => senderId === viewerId && seq <= thread.otherReadSeq,
  );

  const stored = messages.map((message, index) => {
    const { seq, senderId, clientId, timestamp } = message;
    const next = messages[index + 1];
    const endsBurst =
      next?.senderId !== senderId || Date.parse(next.timestamp) - Date.parse(timestamp) > BURST_MS;
    const note = (endsBurst || message === lastSeen) && (
      <>
        <time dateTime={timestamp}>{timeOfDay(timestamp, zone)}</time>
        {message === lastSeen && " · Seen"}
      </>
    );
    return (
      <Row
        key={senderId + clientId}
        seq={seq}
        day={days[index] === days[index - 1] ? undefined : days[index]}
        isFirstUnread={seq === firstUnreadSeq}
        from={senderId === viewerId ? null : chat.otherUser.fullName}
        note={note}
      >
        <MessageText text={message.messageText} siteUrl={siteUrl} />
      </Row>
    );
  });

  // Keyed as they will be once stored, so that each stays the same element.
  const onTheirWay = pending.map((message) => (
    <Row
      key={viewerId + message.clientId}
      from={null}
      note={<PendingNote message={message} viewerId={viewerId} />}
    >
      <MessageText text={message.messageText} siteUrl={siteUrl} />
    </Row>
  ));

  return <ol className="grid grid-cols-1 gap-1">{[...stored, ...onTheirWay]}</ol>;
}
