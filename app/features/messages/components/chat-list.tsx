import { NavLink, useParams, useSearchParams } from "@remix-run/react";
import { MessagesSquare } from "lucide-react";
import type { ReactElement } from "react";
import { chatPath, type Chat, type Pending } from "#app/features/messages/chat.ts";
import { useUnsent } from "#app/features/messages/use-unsent.ts";
import { MemberBadge } from "#app/features/profiles/components/member-badge.tsx";
import { personRowClass } from "#app/features/profiles/components/people-search.tsx";
import type { Page } from "#app/lib/paging.ts";
import { Avatar } from "#app/ui/avatar.tsx";
import { Count } from "#app/ui/count.tsx";
import { EmptyState } from "#app/ui/empty-state.tsx";
import { Pager } from "#app/ui/pager.tsx";
import { Age } from "#app/ui/time.tsx";

function ChatRow({
  chat,
  viewerId,
  unsent,
}: {
  chat: Chat;
  viewerId: string;
  unsent?: Pending;
}): ReactElement {
  const { id, otherUser, lastMessage, unreadCount } = chat;
  // The list stays on its page.
  const cursor = useSearchParams()[0].get("cursor");
  // The open chat is being read at this very moment.
  const unread = useParams().chatId === id ? 0 : unreadCount;
  const prefix = lastMessage?.senderId === viewerId ? "You: " : "";
  const preview = lastMessage ? prefix + lastMessage.messageText : "No messages yet";

  return (
    <NavLink
      to={chatPath(id) + (cursor ? `?${new URLSearchParams({ cursor })}` : "")}
      className={`${personRowClass} aria-[current]:bg-raised`}
    >
      <Avatar person={otherUser} size="medium" />
      <span className="grid min-w-0 flex-1 grid-cols-[minmax(0,1fr)_auto] items-center gap-x-3">
        <span className="flex items-center gap-2">
          <span className="truncate font-semibold">{otherUser.fullName}</span>
          {chat.isWithMember && <MemberBadge />}
        </span>
        <span className="text-xs text-muted">
          {lastMessage && <Age time={lastMessage.timestamp} />}
        </span>
        <span
          className={`truncate text-sm ${unread > 0 ? "font-medium" : "col-span-2 text-muted"}`}
        >
          {unsent ? <span className="text-danger">Not sent: {unsent.messageText}</span> : preview}
        </span>
        <Count of={unread} className="justify-self-end" />
      </span>
    </NavLink>
  );
}

export function ChatList({
  chats,
  viewerId,
}: {
  chats: Page<Chat>;
  viewerId: string;
}): ReactElement {
  const unsent = useUnsent(viewerId);
  if (chats.items.length === 0) {
    return (
      <EmptyState
        icon={MessagesSquare}
        title="No conversations yet"
        text="Search for someone to start one."
      />
    );
  }
  return (
    <>
      <ul aria-label="Conversations">
        {chats.items.map((chat) => (
          <li key={chat.id}>
            <ChatRow
              chat={chat}
              viewerId={viewerId}
              unsent={unsent.findLast(({ chatId }) => chatId === chat.id)}
            />
          </li>
        ))}
      </ul>
      <Pager next={chats.next} of="conversations" />
    </>
  );
}
