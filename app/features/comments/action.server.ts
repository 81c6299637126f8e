import type { TypedResponse } from "@remix-run/node";
import { withFields, localPath } from "#app/lib/addresses.ts";
import { toggleSchema } from "#app/lib/fields.ts";
import { submitEdit } from "#app/platform/edits.server.ts";
import { stayOnPage, submitForm } from "#app/platform/forms.server.ts";
import { sendIdOf } from "#app/platform/once.server.ts";
import { errorResponse } from "#app/platform/responses.server.ts";
import type { Db } from "#app/platform/supabase.server.ts";
import { redirectWithToast } from "#app/platform/toast.server.ts";
import { cursorOf, withReplies } from "./address.ts";
import {
  allowComments,
  deleteComment,
  editComment,
  findCommentText,
  likeComment,
  pinComment,
} from "./change-comments.server.ts";
import { COMMENT_PARTS } from "./comment.ts";
import { postComment, replyToComment } from "./post-comment.server.ts";
import { commentSchema, subjectSchema, subjectTextSchema, subjectToggleSchema } from "./schema.ts";

/** Handles each form about comments. `videoId` is null on a page that is about no one video. */
export async function commentAction(
  db: Db,
  videoId: string | null,
  form: FormData,
  request: Request,
): ReturnType<typeof submitForm> {
  const { pathname, search } = new URL(request.url);

  async function say(message: string, query = search): Promise<TypedResponse<never>> {
    const page = localPath(pathname + withFields(query, { form: null }), "/");
    const response = await redirectWithToast(page, message);
    // Back then leaves the page, rather than stepping through each comment.
    response.headers.set("X-Remix-Replace", "true");
    return response;
  }

  switch (form.get("intent")) {
    case null:
      return submitForm(form, commentSchema, {
        perform: async ({ comment }) => postComment(db, videoId, comment, await sendIdOf(form)),
        respond: () =>
          say("Comment posted successfully", withFields(search, { cursor: null, comment: null })),
      });
    case "comment-reply":
      return submitForm(form, subjectTextSchema, {
        perform: async ({ commentId, comment }) =>
          replyToComment(db, commentId, comment, await sendIdOf(form)),
        respond: ({ parentId, ...reply }) =>
          say(
            "Reply posted",
            videoId && parentId ? withReplies(search, parentId, cursorOf(reply)) : search,
          ),
      });
    case "comment-edit":
      return submitEdit(form, subjectTextSchema, {
        parts: COMMENT_PARTS,
        saved: await findCommentText(db, form.get("commentId")),
        perform: ({ commentId, comment }) => editComment(db, commentId, comment),
        respond: () => say("Comment updated"),
      });
    case "comment-delete":
      return submitForm(form, subjectSchema, {
        perform: ({ commentId }) => deleteComment(db, commentId),
        respond: () => say("Comment deleted"),
      });
    case "comment-like":
      return submitForm(form, subjectToggleSchema, {
        perform: ({ commentId, turn }) => likeComment(db, commentId, turn),
        respond: () => stayOnPage(request),
      });
    case "comment-pin":
      return submitForm(form, subjectToggleSchema, {
        perform: ({ commentId, turn }) => pinComment(db, commentId, turn),
        respond: () => say(form.get("turn") === "on" ? "Comment pinned" : "Comment unpinned"),
      });
    case "comment-allow":
      return submitForm(form, toggleSchema, {
        perform: ({ turn }) => allowComments(db, videoId, turn),
        respond: () => stayOnPage(request),
      });
    default:
      throw errorResponse(400, "intent: This page has no such form");
  }
}
