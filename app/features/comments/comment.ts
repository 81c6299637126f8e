import type { Person } from "#app/features/auth/person.server.ts";
import type { VideoSummary } from "#app/features/videos/video.ts";
import type { Piece } from "#app/lib/links.ts";
import type { Page } from "#app/lib/paging.ts";

/** A comment as a screen shows it to one viewer. */
export interface ShownComment {
  id: string;
  parentId: string | null;
  pieces: Piece[];
  createdAt: string;
  author: Pick<Person, "id" | "username" | "fullName" | "avatarUrl">;
  likes: number;
  replyCount: number;
  isEdited: boolean;
  isPinned: boolean;
  /** The video has since been opened to people who are not shown it. */
  isForEarlierAudience: boolean;
  isByCreator: boolean;
  isByMember: boolean;
  isLiked: boolean;
}

/** What is left of a thread's first comment when the viewer has blocked its author. */
interface HiddenComment extends Pick<ShownComment, "id" | "createdAt" | "replyCount"> {
  isHidden: true;
}

export type Thread = (ShownComment | HiddenComment) & {
  /** Null while they are folded away. `earlier` and `later` are cursors. */
  replies: { items: ShownComment[]; earlier: string | null; later: string | null } | null;
};

export interface CommentSection extends Page<Thread> {
  isOn: boolean;
  /** Replies included. */
  count: number;
  /** The thread of the comment that the address names. */
  linkedThreadId: string | null;
}

export interface CommentedVideo extends Pick<VideoSummary, "id" | "durationSeconds"> {
  allowsComments: boolean;
}

export interface InboxComment extends ShownComment {
  video: CommentedVideo & { title: string };
  /** The start of the comment that it replies to. */
  inReplyTo: string | null;
  /** The creator's latest replies to it, oldest first. */
  answers: ShownComment[];
}

export const COMMENT_PARTS = { comment: "Your comment" };
