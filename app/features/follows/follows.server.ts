import { z } from "zod";
import { toCreatorPage, type Creator } from "#app/features/profiles/creators.server.ts";
import { toggleSchema } from "#app/lib/fields.ts";
import { pageArguments, type Page, type PageRequest } from "#app/lib/paging.ts";
import { stayOnPage, submitForm } from "#app/platform/forms.server.ts";
import { attempt, run } from "#app/platform/queries.server.ts";
import type { Db } from "#app/platform/supabase.server.ts";

const followSchema = toggleSchema.extend({
  creatorId: z.guid({ error: "User not found" }),
  videoId: z.guid({ error: "Content not found" }).optional(),
});

/** The action of every page that has a `FollowButton`. */
export function followAction(
  db: Db,
  form: FormData,
  request: Request,
): ReturnType<typeof submitForm> {
  return submitForm(form, followSchema, {
    perform: ({ creatorId, turn, videoId }) =>
      attempt(db.rpc("set_following", { creator: creatorId, is_on: turn, video: videoId })),
    respond: () => stayOnPage(request),
  });
}

export async function listFollowed(db: Db, page: PageRequest): Promise<Page<Creator>> {
  return toCreatorPage(await run(db.rpc("list_followed_creators", pageArguments(page))), page);
}
