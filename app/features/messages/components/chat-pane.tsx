import { Link, useNavigate } from "@remix-run/react";
import { ArrowDown } from "lucide-react";
import { useRef, useState, type ReactElement } from "react";
import { MESSAGES_A_PAGE, chatPath, type OpenedChat } from "#app/features/messages/chat.ts";
import { outboxOf } from "#app/features/messages/outbox.client.ts";
import { firstSeqOf, lastSeqOf } from "#app/features/messages/thread.ts";
import { useConversation } from "#app/features/messages/use-conversation.ts";
import { useSteadyScroll } from "#app/features/messages/use-scroll.ts";
import { useTyping } from "#app/features/messages/use-typing.ts";
import { buttonClass } from "#app/ui/button.tsx";
import { useHydrated } from "#app/ui/use-hydrated.ts";
import { ChatHeader } from "./chat-header.tsx";
import { Composer } from "./composer.tsx";
import { MessageList } from "./message-list.tsx";
import { OlderMessages } from "./older-messages.tsx";

function JumpToEnd({ lastSeq, onClick }: { lastSeq: number; onClick: () => void }): ReactElement {
  const [lastSeqOnLeaving] = useState(lastSeq);
  const hasNew = lastSeq > lastSeqOnLeaving;
  return (
    <div className="relative">
      <button
        onClick={onClick}
        className={buttonClass(
          hasNew ? "primary" : "secondary",
          "absolute right-4 bottom-3 shadow-lg",
        )}
      >
        <ArrowDown /> {hasNew ? "New messages" : "Newest"}
      </button>
    </div>
  );
}

function WhyClosed({ isDeleted }: { isDeleted: boolean }): ReactElement {
  return (
    <p className="border-t p-5 text-center text-sm text-muted">
      {isDeleted ? (
        "This account was deleted, so it cannot get messages."
      ) : (
        <>
          You have blocked this person. To write again,{" "}
          <Link to="/dashboard/blocked" className="link underline">
            unblock them
          </Link>
          .
        </>
      )}
    </p>
  );
}

interface Props {
  opened: OpenedChat;
  /** False on a page of older messages. */
  isNewest: boolean;
  /** The viewer has blocked the other side. */
  isBlocking: boolean;
  viewerId: string;
  clientId: string;
  siteUrl: string;
}

export function ChatPane({
  opened,
  isNewest,
  isBlocking,
  viewerId,
  clientId,
  siteUrl,
}: Props): ReactElement {
  const navigate = useNavigate();
  const isHydrated = useHydrated();
  const scroller = useRef<HTMLDivElement>(null);
  // The loader runs again while the chat is open, and by then all is read.
  const [firstUnreadSeq] = useState(opened.firstUnreadSeq);
  const { isAtEnd } = useSteadyScroll(scroller);
  const { thread, loadOlder } = useConversation(opened, viewerId, { isNewest, isAtEnd });
  const { chat } = thread;
  const { isOtherTyping, onKeystroke, onSent } = useTyping(chat, viewerId);
  const jumpToEnd = (): void => scroller.current?.scrollTo({ top: 0 });

  function send(messageText: string): void {
    outboxOf(viewerId).send(chat.id, messageText);
    onSent();
    jumpToEnd();
    if (!isNewest) navigate(chatPath(chat.id));
  }

  const newer = lastSeqOf(thread) + MESSAGES_A_PAGE + 1;
  // A long run of unread messages comes a page at a time. A script fetches the rest by itself.
  const hasNewer = !isNewest || (!isHydrated && lastSeqOf(thread) < (chat.lastMessage?.seq ?? 0));
  const isEmpty = lastSeqOf(thread) === 0 && thread.pending.length === 0;
  return (
    <>
      <ChatHeader chat={chat} isTyping={isOtherTyping} />
      <div
        ref={scroller}
        role="log"
        aria-label="Messages"
        tabIndex={0}
        className="relative flex min-h-0 flex-1 flex-col-reverse overflow-y-auto overscroll-contain -outline-offset-2 [overflow-anchor:none]"
      >
        <div className="p-3 md:px-6">
          {firstSeqOf(thread) > 1 && (
            <OlderMessages before={firstSeqOf(thread)} scroller={scroller} load={loadOlder} />
          )}
          {isEmpty && (
            <p className="py-6 text-center text-sm text-muted">No messages yet. Say hello.</p>
          )}
          <MessageList
            chat={chat}
            thread={thread}
            firstUnreadSeq={firstUnreadSeq}
            viewerId={viewerId}
            siteUrl={siteUrl}
          />
          {hasNewer && (
            <p className="mt-2 text-center">
              <Link
                to={
                  chatPath(chat.id) +
                  (newer > (chat.lastMessage?.seq ?? 0) ? "" : `?before=${newer}`)
                }
                className={buttonClass("quiet")}
              >
                Newer messages
              </Link>
            </p>
          )}
        </div>
      </div>
      {isNewest && !isAtEnd && <JumpToEnd lastSeq={lastSeqOf(thread)} onClick={jumpToEnd} />}
      {chat.isDeleted || isBlocking ? (
        <WhyClosed isDeleted={chat.isDeleted} />
      ) : (
        <Composer
          chatId={chat.id}
          viewerId={viewerId}
          clientId={clientId}
          onKeystroke={onKeystroke}
          onSend={send}
        />
      )}
    </>
  );
}
