import { Link } from "@remix-run/react";
import type { ReactElement } from "react";
import type { Person } from "#app/features/auth/person.server.ts";
import { withReturn } from "#app/features/auth/return-to.ts";
import type { CommentSection } from "#app/features/comments/comment.ts";
import { watchPath, type VideoSummary } from "#app/features/videos/video.ts";
import { Avatar } from "#app/ui/avatar.tsx";
import { buttonClass } from "#app/ui/button.tsx";
import { Pager } from "#app/ui/pager.tsx";
import { CommentForm } from "./comment-form.tsx";
import { CommentsSwitch } from "./comments-switch.tsx";
import { LostRefusal } from "./lost-refusal.tsx";
import { ThreadItem } from "./thread-item.tsx";

interface Props {
  video: VideoSummary;
  comments: CommentSection;
  viewer: Person | null;
  isSignUpClosed: boolean;
}

function LoginPrompt({ video, isSignUpClosed }: Props): ReactElement {
  const here = watchPath(video.id);
  return (
    <div className="flex flex-wrap items-center justify-between gap-3 rounded-2xl border p-4">
      <p className="text-muted">Please log in to comment</p>
      <div className="flex gap-2">
        <Link to={withReturn("/login", here)} className={buttonClass()}>
          Log in
        </Link>
        {!isSignUpClosed && (
          <Link to={withReturn("/signup", here)} className={buttonClass("secondary")}>
            Sign up
          </Link>
        )}
      </div>
    </div>
  );
}

function Composer(props: Props): ReactElement {
  const { comments, viewer } = props;
  if (!comments.isOn) {
    return (
      <p className="rounded-2xl border p-4 text-muted">
        Comments are turned off.{comments.count > 0 && " Earlier ones can still be read."}
      </p>
    );
  }
  if (!viewer) return <LoginPrompt {...props} />;
  return (
    <div className="flex gap-3">
      <Avatar person={viewer} />
      <CommentForm kind="post" anchor="comments" />
    </div>
  );
}

export function Comments(props: Props): ReactElement {
  const { video, comments, viewer } = props;
  const { items, count, isOn } = comments;
  const setting = {
    video: { id: video.id, durationSeconds: video.durationSeconds, allowsComments: isOn },
    viewerId: viewer?.id,
    isCreator: viewer?.id === video.creator.id,
  };
  const shown = items.flatMap((thread) => [
    ...("isHidden" in thread ? [] : [thread]),
    ...(thread.replies?.items ?? []),
  ]);

  return (
    <section id="comments" className="grid grid-cols-1 gap-5">
      <header className="flex flex-wrap items-center justify-between gap-x-4">
        <h2 className="text-lg font-semibold tracking-tight">
          Comments
          {count > 0 && (
            <span className="font-normal text-muted"> {count.toLocaleString("en")}</span>
          )}
        </h2>
        {setting.isCreator && <CommentsSwitch isOn={isOn} />}
      </header>
      <LostRefusal openIds={isOn ? shown.map(({ id }) => id) : []} hasComposer={isOn} />
      <Composer {...props} />
      {isOn && count === 0 && <p className="text-sm text-muted">No comments yet.</p>}
      {items.length > 0 && (
        <ul className="grid grid-cols-1 gap-4">
          {items.map((thread) => (
            <ThreadItem
              key={thread.id}
              thread={thread}
              setting={setting}
              isLinked={thread.id === comments.linkedThreadId}
            />
          ))}
        </ul>
      )}
      <Pager next={comments.next} of="comments" anchor="comments" />
    </section>
  );
}
