import { useEffect, useState, useSyncExternalStore } from "react";
import { onBroadcast } from "#app/platform/broadcasts.ts";
import { trySite } from "#app/platform/site-calls.client.ts";
import type { History } from "./chat.ts";
import { Conversation, type ChatServer } from "./conversation.ts";
import { outboxOf } from "./outbox.client.ts";
import type { Thread } from "./thread.ts";

function serverOf(chatId: string): ChatServer {
  return {
    history: (range) => trySite(`chats/${chatId}?${Object.entries(range).flat().join("=")}`),
    markRead: (seq) => trySite(`chats/${chatId}/read`, { seq }),
  };
}

export function useConversation(
  opened: History,
  viewerId: string,
  { isNewest, isAtEnd }: { isNewest: boolean; isAtEnd: boolean },
): { thread: Thread; loadOlder: () => Promise<boolean> } {
  const chatId = opened.chat.id;
  const [conversation] = useState(
    () => new Conversation(opened, serverOf(chatId), () => !document.hidden, isNewest),
  );
  const thread = useSyncExternalStore(
    conversation.subscribe,
    conversation.snapshot,
    conversation.snapshot,
  );

  useEffect(() => {
    const stop = onBroadcast((...heard) => void conversation.hear(...heard));
    // The chat may have changed between the loader and now.
    void conversation.catchUp();
    return stop;
  }, [conversation]);

  useEffect(() => {
    if (!isNewest) return;
    const outbox = outboxOf(viewerId);
    const showOutbox = (): void =>
      conversation.apply({
        type: "outbox",
        pending: outbox.pending.filter((one) => one.chatId === chatId),
      });

    showOutbox();
    return outbox.subscribe(showOutbox);
  }, [conversation, chatId, viewerId, isNewest]);

  useEffect(() => conversation.setIsAtEnd(isAtEnd), [conversation, isAtEnd]);

  return { thread, loadOlder: () => conversation.loadOlder() };
}
