// A creator who needs approval lets the moderators watch a Private video.
import { toggleSchema } from "#app/lib/fields.ts";
import { stayOnPage, submitForm } from "#app/platform/forms.server.ts";
import { attempt, run } from "#app/platform/queries.server.ts";
import type { Db } from "#app/platform/supabase.server.ts";

/** Whether the viewer's video is submitted. Null if it cannot be. */
export function findSubmission(db: Db, video: string): Promise<boolean | null> {
  return run(db.rpc("get_submission", { video }));
}

/** The action of the page that has a `SubmissionCard`. */
export function submissionAction(
  db: Db,
  video: string,
  form: FormData,
  request: Request,
): ReturnType<typeof submitForm> {
  return submitForm(form, toggleSchema, {
    perform: ({ turn }) => attempt(db.rpc("submit_video", { video, is_on: turn })),
    respond: () => stayOnPage(request),
  });
}
