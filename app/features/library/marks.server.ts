import { z } from "zod";
import { NOT_FOUND } from "#app/features/videos/video.ts";
import { toggleSchema } from "#app/lib/fields.ts";
import { isUuid } from "#app/lib/ids.ts";
import { refuse, type Result } from "#app/lib/result.ts";
import { stayOnPage, submitForm, type FormHandlers } from "#app/platform/forms.server.ts";
import { attempt } from "#app/platform/queries.server.ts";
import type { Db } from "#app/platform/supabase.server.ts";

/** Parses `private.marks_json`. */
export const marksRow = z.object({
  likeCount: z.number(),
  isLiked: z.boolean(),
  isSaved: z.boolean(),
  /** The second at which the viewer left it unfinished. */
  resumeAt: z.number().nullable(),
});

export type Marks = z.infer<typeof marksRow>;
type MarkKind = "liked" | "saved" | "watched";

export async function setMark(
  db: Db,
  videoId: string | null,
  { kind, isOn }: { kind: MarkKind; isOn: boolean },
): Promise<Result<unknown>> {
  if (!isUuid(videoId)) return refuse(404, NOT_FOUND);
  return attempt(db.rpc("set_mark", { video: videoId, mark: kind, is_on: isOn }));
}

/** The forms of `MarkButtons`. */
export function markHandlers(
  db: Db,
  videoId: string | null,
  form: FormData,
  request: Request,
): FormHandlers {
  const toggle = (kind: MarkKind) => () =>
    submitForm(form, toggleSchema, {
      perform: ({ turn }) => setMark(db, videoId, { kind, isOn: turn }),
      respond: () => stayOnPage(request),
    });
  return { like: toggle("liked"), save: toggle("saved") };
}
