// A creator who needs approval lets the moderators watch a Private video.
import type { Result } from "#app/lib/result.ts";
import { attempt, run } from "#app/platform/queries.server.ts";
import type { Db } from "#app/platform/supabase.server.ts";

/** Whether the viewer's video is submitted. Null if it cannot be. */
export function findSubmission(db: Db, video: string): Promise<boolean | null> {
  return run(db.rpc("get_submission", { video }));
}

/** Submits the viewer's video, or withdraws it. */
export function setSubmission(db: Db, video: string, isOn: boolean): Promise<Result> {
  return attempt(db.rpc("submit_video", { video, is_on: isOn }));
}
