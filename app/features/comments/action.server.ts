import type { TypedResponse } from "@remix-run/node";
import { withFields, localPath } from "#app/lib/addresses.ts";
import { toggleSchema } from "#app/lib/fields.ts";
import { submitEdit } from "#app/platform/edits.server.ts";
import { stayOnPage, submitForm, type FormHandlers } from "#app/platform/forms.server.ts";
import { sendIdOf } from "#app/platform/once.server.ts";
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

/** The forms about comments. `videoId` is null on a page that is about no one video. */
export function commentHandlers(
  db: Db,
  videoId: string | null,
  form: FormData,
  request: Request,
): FormHandlers {
  const { pathname, search } = new URL(request.url);

  async function say(message: string, query = search): Promise<TypedResponse<never>> {
    const page = localPath(pathname + withFields(query, { form: null }), "/");
    const response = await redirectWithToast(page, message);
    // Back then leaves the page, rather than stepping through each comment.
    response.headers.set("X-Remix-Replace", "true");
    return response;
  }

  return {
    "comment-post": () =>
      submitForm(form, commentSchema, {
        perform: async ({ comment }) => postComment(db, videoId, comment, await sendIdOf(form)),
        respond: () =>
          say("Comment posted successfully", withFields(search, { cursor: null, comment: null })),
      }),
    "comment-reply": () =>
      submitForm(form, subjectTextSchema, {
        perform: async ({ commentId, comment }) =>
          replyToComment(db, commentId, comment, await sendIdOf(form)),
        respond: ({ parentId, ...reply }) =>
          say(
            "Reply posted",
            videoId && parentId ? withReplies(search, parentId, cursorOf(reply)) : search,
          ),
      }),
    "comment-edit": async () =>
      submitEdit(form, subjectTextSchema, {
        parts: COMMENT_PARTS,
        saved: await findCommentText(db, form.get("commentId")),
        perform: ({ commentId, comment }) => editComment(db, commentId, comment),
        respond: () => say("Comment updated"),
      }),
    "comment-delete": () =>
      submitForm(form, subjectSchema, {
        perform: ({ commentId }) => deleteComment(db, commentId),
        respond: () => say("Comment deleted"),
      }),
    "comment-like": () =>
      submitForm(form, subjectToggleSchema, {
        perform: ({ commentId, turn }) => likeComment(db, commentId, turn),
        respond: () => stayOnPage(request),
      }),
    "comment-pin": () =>
      submitForm(form, subjectToggleSchema, {
        perform: ({ commentId, turn }) => pinComment(db, commentId, turn),
        respond: () => say(form.get("turn") === "on" ? "Comment pinned" : "Comment unpinned"),
      }),
    "comment-allow": () =>
      submitForm(form, toggleSchema, {
        perform: ({ turn }) => allowComments(db, videoId, turn),
        respond: () => stayOnPage(request),
      }),
  };
}
