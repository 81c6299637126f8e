import { Link } from "@remix-run/react";
import { CircleAlert, CircleCheck } from "lucide-react";
import type { ReactElement } from "react";
import type { Notification } from "#app/features/notifications/notification.ts";
import { Avatar } from "#app/ui/avatar.tsx";
import { Age } from "#app/ui/time.tsx";

function Mark({ isGoodNews, people: [person] }: Notification): ReactElement {
  if (person) return <Avatar person={person} size="medium" />;
  return (
    <span className="grid size-11 shrink-0 place-items-center rounded-full bg-raised">
      {isGoodNews ? (
        <CircleCheck className="size-5 text-link" />
      ) : (
        <CircleAlert className="size-5 text-danger" />
      )}
    </span>
  );
}

export function NotificationRow({ notification }: { notification: Notification }): ReactElement {
  const { text, path, detail, createdAt, isNew } = notification;
  return (
    <Link to={path} className="flex items-start gap-3 rounded-xl p-2.5 hover:bg-surface">
      <Mark {...notification} />
      <span className="min-w-0 flex-1">
        <span className={`block wrap-anywhere ${isNew ? "font-semibold" : ""}`}>{text}</span>
        {detail && <span className="mt-0.5 line-clamp-2 text-sm typed text-muted">{detail}</span>}
        <span className="mt-0.5 block text-xs text-muted">
          <Age time={createdAt} />
        </span>
      </span>
      {isNew && (
        <span
          role="img"
          aria-label="New"
          className="mt-2 size-2.5 shrink-0 rounded-full bg-accent"
        />
      )}
    </Link>
  );
}
