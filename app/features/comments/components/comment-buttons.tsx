import { Link } from "@remix-run/react";
import { ThumbsUp } from "lucide-react";
import type { ReactElement } from "react";
import { withReturn } from "#app/features/auth/return-to.ts";
import { anchorOf } from "#app/features/comments/address.ts";
import type { CommentedVideo, ShownComment } from "#app/features/comments/comment.ts";
import { commentPath } from "#app/features/videos/video.ts";
import { formatCount } from "#app/lib/format.ts";
import { PostButton, Toggle } from "#app/ui/button-form.tsx";

export const smallButtonClass =
  "inline-flex h-9 items-center gap-1.5 rounded-full px-2.5 text-[0.8125rem] font-semibold text-muted transition hover:bg-raised hover:text-ink [&>svg]:size-4";

function Likes({ count, isLiked }: { count: number; isLiked?: boolean }): ReactElement {
  const [number, noun] = formatCount(count, "like").split(" ");
  return (
    <>
      <ThumbsUp className={isLiked ? "fill-current text-link" : undefined} />
      <span className="sr-only">Like comment </span>
      {count > 0 && (
        <span>
          {number}
          <span className="sr-only"> {noun}</span>
        </span>
      )}
    </>
  );
}

interface Props {
  comment: ShownComment;
}

export function LikeButton({ comment: { id, likes, isLiked } }: Props): ReactElement {
  return (
    <Toggle
      fields={{ intent: "comment-like", commentId: id }}
      anchor={anchorOf(id)}
      isOn={isLiked}
      button={(isOn) => ({
        "aria-pressed": isOn,
        className: smallButtonClass,
        children: <Likes count={likes - Number(isLiked) + Number(isOn)} isLiked={isOn} />,
      })}
    />
  );
}

export function PinButton({ comment: { id, isPinned } }: Props): ReactElement {
  return (
    <Toggle
      fields={{ intent: "comment-pin", commentId: id }}
      anchor={anchorOf(id)}
      isOn={isPinned}
      button={(isOn) => ({ className: smallButtonClass, children: isOn ? "Unpin" : "Pin" })}
    />
  );
}

/** What a visitor has instead of buttons: the way to log in, and back to this comment. */
export function LoginLinks({ comment, video }: Props & { video: CommentedVideo }): ReactElement {
  const login = withReturn("/login", commentPath(video.id, comment.id));
  return (
    <>
      <Link to={login} rel="nofollow" className={smallButtonClass}>
        <Likes count={comment.likes} />
      </Link>
      {video.allowsComments && (
        <Link to={login} rel="nofollow" className={smallButtonClass}>
          Reply
        </Link>
      )}
    </>
  );
}

export function DeleteForm({ comment, cancel }: Props & { cancel: ReactElement }): ReactElement {
  const { id, replyCount } = comment;
  return (
    <div className="flex flex-wrap items-center justify-end gap-2 rounded-2xl border p-3">
      <p role="alert" className="mr-auto px-1 text-sm">
        Delete this comment{replyCount > 0 && " and the replies to it"} for good?
      </p>
      <div className="flex flex-wrap justify-end gap-2">
        {cancel}
        <PostButton
          fields={{ intent: "comment-delete", commentId: id }}
          anchor="comments"
          look="danger"
          busy="Deleting..."
        >
          Delete Comment
        </PostButton>
      </div>
    </div>
  );
}
