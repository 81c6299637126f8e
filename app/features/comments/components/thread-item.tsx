import { Link, useLocation } from "@remix-run/react";
import { ChevronDown } from "lucide-react";
import type { ReactElement } from "react";
import { anchorOf, withReplies } from "#app/features/comments/address.ts";
import type { Thread } from "#app/features/comments/comment.ts";
import { useHydrated } from "#app/ui/use-hydrated.ts";
import { CommentItem, type Setting } from "./comment-item.tsx";

const LINK =
  "link -ml-2.5 inline-flex h-9 items-center gap-1.5 justify-self-start rounded-full px-2.5 text-sm";

interface Props {
  thread: Thread;
  setting: Setting;
  /** A linked thread stays open. */
  isLinked: boolean;
}

export function ThreadItem({ thread, setting, isLinked }: Props): ReactElement {
  const { id, replies, replyCount } = thread;
  const { search } = useLocation();
  const isHydrated = useHydrated();

  const anchor = "isHidden" in thread ? "comments" : anchorOf(id);

  const linkTo = (cursor: string | null, staysPut = false) => ({
    to: { search: withReplies(search, id, cursor), hash: staysPut ? undefined : anchor },
    replace: true,
    preventScrollReset: true,
    rel: "nofollow",
    className: LINK,
  });

  return (
    <li>
      {"isHidden" in thread ? (
        <p className="py-2 text-sm text-muted">
          A comment by someone whom you have blocked is hidden.
        </p>
      ) : (
        <CommentItem comment={thread} setting={setting} />
      )}
      {replyCount > 0 && (
        <div className="ml-4 grid grid-cols-1 gap-1 border-l pl-4 sm:pl-8">
          {!isLinked && (
            <Link {...linkTo(replies ? null : "", isHydrated)} aria-expanded={Boolean(replies)}>
              <ChevronDown className={replies ? "size-4 rotate-180" : "size-4"} />
              {replyCount.toLocaleString("en")} {replyCount === 1 ? "reply" : "replies"}
            </Link>
          )}
          {replies?.earlier && <Link {...linkTo(replies.earlier)}>Earlier replies</Link>}
          {replies && (
            <ul className="mt-1 grid grid-cols-1 gap-2">
              {replies.items.map((reply) => (
                <li key={reply.id}>
                  <CommentItem comment={reply} setting={setting} />
                </li>
              ))}
            </ul>
          )}
          {replies?.later && <Link {...linkTo(replies.later)}>Later replies</Link>}
        </div>
      )}
    </li>
  );
}
