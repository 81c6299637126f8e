import { Link } from "@remix-run/react";
import { ArrowLeft } from "lucide-react";
import type { ReactElement } from "react";
import type { Chat } from "#app/features/messages/chat.ts";
import { MemberBadge } from "#app/features/profiles/components/member-badge.tsx";
import { ReportLink } from "#app/features/profiles/components/report-link.tsx";
import { profilePath, reportPath } from "#app/features/profiles/paths.ts";
import { Avatar } from "#app/ui/avatar.tsx";
import { iconButtonClass } from "#app/ui/button.tsx";

/** With no chat, for one that failed to load, it is still the way back. */
export function ChatHeader({ chat, isTyping }: { chat?: Chat; isTyping?: boolean }): ReactElement {
  const person = chat && !chat.isDeleted && chat.otherUser;
  return (
    <header
      data-theme="dark"
      className="flex h-16 shrink-0 items-center gap-1 border-b bg-page px-2 text-ink"
    >
      <Link to="/messages" aria-label="Back to messages" className={iconButtonClass}>
        <ArrowLeft />
      </Link>
      {person && (
        <Link
          to={profilePath(person)}
          className="mr-auto flex min-w-0 items-center gap-3 rounded-xl pr-3"
        >
          <Avatar person={person} />
          <div className="min-w-0">
            <h2 className="truncate leading-tight font-semibold">{person.fullName}</h2>
            <p className={`truncate text-xs ${isTyping ? "text-link" : "text-muted"}`}>
              {isTyping ? "Typing..." : `@${person.username}`}
            </p>
          </div>
          {chat.isWithMember && <MemberBadge />}
        </Link>
      )}
      {chat?.isDeleted && <h2 className="font-semibold">{chat.otherUser.fullName}</h2>}
      {person && <ReportLink to={reportPath("chat", chat.id)} label="Report or block" />}
    </header>
  );
}
