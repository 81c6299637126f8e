import { z } from "zod";
import { viewerResource } from "#app/features/auth/resource.server.ts";
import { sendLine } from "#app/features/live/chat.server.ts";
import { lineSchema } from "#app/features/live/schema.ts";
import { NOT_FOUND } from "#app/features/videos/video.ts";
import { isUuid } from "#app/lib/ids.ts";
import { refuse } from "#app/lib/result.ts";
import { readJson } from "#app/platform/api.server.ts";

export const action = viewerResource("POST", async ({ request, params, session, db }) => {
  const { authorId, ...draft } = await readJson(request, z.looseObject({ authorId: z.string() }));
  if (authorId !== session.account.id) return refuse(403, "Someone else is signed in now.");
  if (!isUuid(params.id)) return refuse(404, NOT_FOUND);
  // A refusal, since the page would take a thrown 400 for an outage and try again.
  const { data, error } = lineSchema.safeParse(draft);
  if (error) return refuse(400, error.issues.map(({ message }) => message).join(". "));
  return sendLine(db, params.id, data);
});
export const loader = action;
