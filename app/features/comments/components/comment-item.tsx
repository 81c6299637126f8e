import { Link, useLocation } from "@remix-run/react";
import { clsx } from "clsx";
import { Pin } from "lucide-react";
import { useRef, useState, type MouseEvent, type ReactElement } from "react";
import { anchorOf } from "#app/features/comments/address.ts";
import type { CommentedVideo, ShownComment } from "#app/features/comments/comment.ts";
import { MemberBadge } from "#app/features/profiles/components/member-badge.tsx";
import { profilePath, reportPath } from "#app/features/profiles/paths.ts";
import { RichText } from "#app/features/videos/components/rich-text.tsx";
import { withFields } from "#app/lib/addresses.ts";
import { Avatar } from "#app/ui/avatar.tsx";
import { Badge } from "#app/ui/badge.tsx";
import { buttonClass } from "#app/ui/button.tsx";
import { Age } from "#app/ui/time.tsx";
import { mayDropTyping } from "#app/ui/use-leave-prompt.ts";
import { usePageRefusal } from "#app/ui/use-small-form.ts";
import {
  DeleteForm,
  LikeButton,
  LoginLinks,
  PinButton,
  smallButtonClass,
} from "./comment-buttons.tsx";
import { CommentForm } from "./comment-form.tsx";

const FORMS = ["reply", "edit", "delete"] as const;
const LABELS = { reply: "Reply", edit: "Edit", delete: "Delete" };

type FormKind = (typeof FORMS)[number];

/** Which of a comment's forms is open. Links open them, which a script does without a request. */
function useOpenForm(id: string) {
  const { pathname, search } = useLocation();
  const { refused } = usePageRefusal();
  const [open, setOpen] = useState(() =>
    FORMS.find(
      (kind) =>
        new URLSearchParams(search).get("form") === `${kind}-${id}` ||
        (refused?.commentId === id && refused.intent === `comment-${kind}`),
    ),
  );
  const opener = useRef<HTMLElement>();

  function close(): void {
    setOpen(undefined);
    opener.current?.focus({ preventScroll: true });
  }

  function linkTo(kind?: FormKind) {
    return {
      href: `${pathname}${withFields(search, { form: kind ? `${kind}-${id}` : null })}#${anchorOf(id)}`,
      onClick(event: MouseEvent<HTMLElement>) {
        event.preventDefault();
        if (!kind) return close();
        if (kind !== open && !mayDropTyping(event.currentTarget.closest("article"))) return;
        opener.current = event.currentTarget;
        setOpen(kind);
      },
    };
  }

  return { open, close, linkTo };
}

function Byline({ comment, isMarked }: { comment: ShownComment; isMarked: boolean }): ReactElement {
  return (
    <p className="flex flex-wrap items-center gap-x-2 gap-y-0.5 text-sm">
      <Link to={profilePath(comment.author)} className="truncate font-semibold hover:underline">
        {comment.author.fullName}
      </Link>
      {comment.isByCreator && (
        <span className="rounded-md bg-accent px-1.5 py-0.5 text-xs font-semibold text-on-accent">
          Creator
        </span>
      )}
      {comment.isByMember && <MemberBadge />}
      <span className="text-muted">
        <Age time={comment.createdAt} />
        {comment.isEdited && " (edited)"}
      </span>
      {comment.isPinned && (
        <Badge>
          <Pin /> Pinned
        </Badge>
      )}
      {comment.isForEarlierAudience && <Badge>Earlier audience only</Badge>}
      {isMarked && <Badge>Linked comment</Badge>}
    </p>
  );
}

/** Where comments are shown, and to whom. */
export interface Setting {
  video: CommentedVideo;
  viewerId: string | undefined;
  isCreator: boolean;
}

export function CommentItem({
  comment,
  setting,
}: {
  comment: ShownComment;
  setting: Setting;
}): ReactElement {
  const { id, author, parentId, pieces } = comment;
  const { video, viewerId, isCreator } = setting;
  const { open, close, linkTo } = useOpenForm(id);
  const isMarked = new URLSearchParams(useLocation().search).get("comment") === id;
  const isOwn = author.id === viewerId;

  const allowed = {
    reply: Boolean(viewerId) && video.allowsComments && !(isOwn && parentId),
    edit: isOwn && video.allowsComments,
    delete: isOwn || isCreator,
  };
  const shown = open && allowed[open] ? open : undefined;
  const cancel = (
    <a {...linkTo()} className={buttonClass("quiet")}>
      Cancel
    </a>
  );
  const form = (kind: "reply" | "edit", defaultValue: string) => (
    <CommentForm
      kind={kind}
      fields={{ intent: `comment-${kind}`, commentId: id }}
      anchor={anchorOf(id)}
      defaultValue={defaultValue}
      onSuccess={close}
      cancel={cancel}
    />
  );

  return (
    <article
      id={anchorOf(id)}
      className={clsx(
        "flex gap-3",
        isMarked && "-mx-2 rounded-2xl bg-surface p-2 ring-1 ring-link/40",
      )}
    >
      <Avatar person={author} />
      <div className="grid min-w-0 flex-1 grid-cols-1 gap-1">
        <Byline comment={comment} isMarked={isMarked} />
        {shown === "edit" ? (
          form("edit", pieces.map(({ text }) => text).join(""))
        ) : (
          <RichText pieces={pieces} video={video} />
        )}
        <div className="-ml-2.5 flex flex-wrap">
          {viewerId ? (
            <LikeButton comment={comment} />
          ) : (
            <LoginLinks comment={comment} video={video} />
          )}
          {FORMS.filter((kind) => allowed[kind]).map((kind) => (
            <a key={kind} {...linkTo(kind)} className={smallButtonClass}>
              {LABELS[kind]}
            </a>
          ))}
          {isCreator && !parentId && <PinButton comment={comment} />}
          {viewerId && !isOwn && (
            <Link to={reportPath("comment", id)} className={smallButtonClass}>
              Report
            </Link>
          )}
        </div>
        {shown === "reply" && form("reply", parentId ? `@${author.username} ` : "")}
        {shown === "delete" && <DeleteForm comment={comment} cancel={cancel} />}
      </div>
    </article>
  );
}
