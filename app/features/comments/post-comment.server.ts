import { NOT_FOUND } from "#app/features/videos/video.ts";
import { isUuid } from "#app/lib/ids.ts";
import { refuse, type Result } from "#app/lib/result.ts";
import { attemptRow } from "#app/platform/queries.server.ts";
import type { Db } from "#app/platform/supabase.server.ts";
import { commentRow, type Comment } from "./queries.server.ts";

/** A repeat with the same `clientId` stores nothing, and gives the first comment. */
export async function postComment(
  db: Db,
  videoId: string | null,
  body: string,
  clientId?: string,
): Promise<Result<Comment>> {
  if (!isUuid(videoId)) return refuse(404, NOT_FOUND);
  return attemptRow(
    commentRow,
    db.rpc("post_comment", { video_id: videoId, body, client_id: clientId }),
  );
}

/** A reply to a reply joins the same thread. */
export function replyToComment(
  db: Db,
  commentId: string,
  body: string,
  clientId?: string,
): Promise<Result<Comment>> {
  return attemptRow(
    commentRow,
    db.rpc("reply_to_comment", { comment_id: commentId, body, client_id: clientId }),
  );
}
