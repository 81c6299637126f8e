import { z } from "zod";
import { personRow } from "#app/features/auth/person.server.ts";
import { toRichText } from "#app/features/videos/rich-text.server.ts";
import { isUuid } from "#app/lib/ids.ts";
import {
  pageArguments,
  pageAt,
  parseCursor,
  toPage,
  type Page,
  type PageRequest,
} from "#app/lib/paging.ts";
import type { Json } from "#app/platform/database.types.ts";
import { run, timestamp } from "#app/platform/queries.server.ts";
import type { Db } from "#app/platform/supabase.server.ts";
import { cursorOf } from "./address.ts";
import type { CommentSection, InboxComment, ShownComment } from "./comment.ts";

const COMMENTS_A_PAGE = 20;

/** Parses `private.comment_json`. */
export const commentRow = z.object({
  id: z.string(),
  videoId: z.string(),
  parentId: z.string().nullable(),
  body: z.string(),
  createdAt: timestamp,
  updatedAt: timestamp,
  author: personRow,
});

export type Comment = z.infer<typeof commentRow>;

const countsRow = z.object({ comments: z.number(), likes: z.number() });

/** Parses `private.shown_comment_json`. */
const shownRow = commentRow
  .extend({
    isPinned: z.boolean(),
    isForEarlierAudience: z.boolean(),
    isByCreator: z.boolean(),
    isByMember: z.boolean(),
    isLiked: z.boolean(),
    counts: countsRow,
    /** The usernames that its @mentions lead to. */
    mentioned: z.string().array(),
  })
  .omit({ videoId: true })
  .transform(({ body, updatedAt, counts, mentioned, author, ...comment }): ShownComment => {
    const { id, username, fullName, avatarUrl } = author;
    return {
      ...comment,
      pieces: toRichText(body, mentioned),
      author: { id, username, fullName, avatarUrl },
      likes: counts.likes,
      replyCount: counts.comments,
      isEdited: updatedAt !== comment.createdAt,
    };
  });

const cursor = z.object({ createdAt: timestamp, id: z.string() }).transform(cursorOf).nullable();
const repliesRow = z.object({ items: shownRow.array(), earlier: cursor, later: cursor });
const hiddenRow = z
  .object({ isHidden: z.literal(true), id: z.string(), createdAt: timestamp, counts: countsRow })
  .transform(({ counts, ...head }) => ({ ...head, replyCount: counts.comments }));
const threadRow = shownRow.or(hiddenRow).and(z.object({ replies: repliesRow.nullable() }));

/** Parses `get_comment_section`. */
export const commentSectionRow = z.object({
  isOn: z.boolean(),
  count: z.number(),
  linkedThreadId: z.string().nullable(),
  featured: threadRow.array(),
  threads: threadRow.array(),
});

const inboxRow = shownRow.and(
  z.object({
    video: z.object({
      id: z.string(),
      title: z.string(),
      durationSeconds: z.number().nullable(),
      allowsComments: z.boolean(),
    }),
    inReplyTo: z.string().nullable(),
    answers: shownRow.array().transform((newestFirst) => newestFirst.toReversed()),
  }),
);

/** Replies among the rest, newest first. Empty for a video that this viewer may not watch. */
export async function listComments(
  db: Db,
  videoId: string | null | undefined,
  page: PageRequest,
): Promise<Page<Comment>> {
  if (!isUuid(videoId)) return toPage([], page);
  const rows = await run(db.rpc("list_comments", { video_id: videoId, ...pageArguments(page) }));
  return toPage(commentRow.array().parse(rows), page);
}

/** Each thread that the address opens, and where. A mangled cursor opens it at the start. */
function openedThreads(query: URLSearchParams) {
  const entries = query.getAll("replies").flatMap((value) => {
    const [threadId, from = null] = value.split(".");
    const at = parseCursor(from);
    const place = at ? { createdAt: new Date(at.place).toISOString(), id: at.id } : {};
    return isUuid(threadId) ? [[threadId, place] as const] : [];
  });
  return Object.fromEntries(entries);
}

const HIDDEN: CommentSection = {
  isOn: false,
  count: 0,
  linkedThreadId: null,
  items: [],
  next: null,
};

/** Which comments the watch page at this address shows, as `get_comment_section` is told it. */
export function commentsWantedAt(
  url: string,
): ReturnType<typeof pageArguments> & { linked_id?: string; opened: Json } {
  const query = new URL(url).searchParams;
  const linkedId = query.get("comment");
  return {
    linked_id: isUuid(linkedId) ? linkedId : undefined,
    opened: openedThreads(query),
    ...pageArguments(pageAt(url, COMMENTS_A_PAGE)),
  };
}

/** The row is null for a viewer who may not watch the video. */
export function toCommentSection(
  row: z.infer<typeof commentSectionRow> | null,
  url: string,
): CommentSection {
  if (!row) return HIDDEN;
  const { featured, threads, ...section } = row;
  const { items, next } = toPage(threads, pageAt(url, COMMENTS_A_PAGE));
  return { ...section, items: [...featured, ...items], next };
}

/** The comments on all of the viewer's videos. */
export async function listInbox(
  db: Db,
  onlyUnanswered: boolean,
  url: string,
): Promise<Page<InboxComment>> {
  const page = pageAt(url, COMMENTS_A_PAGE);
  const rows = await run(
    db.rpc("list_comment_inbox", { only_unanswered: onlyUnanswered, ...pageArguments(page) }),
  );
  return toPage(inboxRow.array().parse(rows), page);
}
