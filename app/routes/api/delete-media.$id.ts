import { json } from "@remix-run/node";
import { requireCaller } from "#app/features/auth/caller.server.ts";

import { deleteVideo } from "#app/features/videos/delete-video.server.ts";
import { despiteBuyersSchema } from "#app/features/videos/schema.ts";
import { spareBuyers } from "#app/features/videos/stakes.server.ts";
import { isUuid } from "#app/lib/ids.ts";
import { endpoint, readQuery, valueOrThrow } from "#app/platform/api.server.ts";

export const action = endpoint("DELETE", async ({ request, params }) => {
  const { db } = await requireCaller(request);
  if (isUuid(params.id) && !readQuery(request, despiteBuyersSchema).despiteBuyers) {
    valueOrThrow(await spareBuyers(db, params.id));
  }
  valueOrThrow(await deleteVideo(db, params.id));
  return json({ message: "Content deleted" });
});
export const loader = action;
