import { isUuid } from "#app/lib/ids.ts";
import { ok, refuse, type Result } from "#app/lib/result.ts";
import { run } from "#app/platform/queries.server.ts";
import type { Db } from "#app/platform/supabase.server.ts";
import { NOT_FOUND } from "./video.ts";

const DELETION_WAITS =
  "A reported video is kept for the moderators. It is now Private, and will be deleted after they decide, or in 30 days.";
const OTHERS_GONE = " The others are deleted.";

/** Gives how many were the viewer's to delete. A trigger has their files removed. */
export async function deleteVideos(db: Db, ids: string[]): Promise<Result<number>> {
  const { length } = await run(db.from("videos").delete().in("id", ids).select("id"));
  const left = db.from("videos").select("id").in("id", ids);
  const waiting = await run(left.not("deletion_asked_at", "is", null));
  if (waiting.length > 0) return refuse(409, DELETION_WAITS + (length > 0 ? OTHERS_GONE : ""));
  return length > 0 ? ok(length) : refuse(404, NOT_FOUND);
}

export async function deleteVideo(db: Db, id: string | undefined): Promise<Result<unknown>> {
  return isUuid(id) ? deleteVideos(db, [id]) : refuse(404, NOT_FOUND);
}
