import { json } from "@remix-run/node";
import { countViewer } from "#app/features/live/viewers.server.ts";
import { NOT_FOUND } from "#app/features/videos/video.ts";
import { watcherOf } from "#app/features/videos/watchers.server.ts";
import { isUuid } from "#app/lib/ids.ts";
import { endpoint, valueOrThrow } from "#app/platform/api.server.ts";
import { errorResponse } from "#app/platform/responses.server.ts";

export const action = endpoint("POST", async (args) => {
  if (!isUuid(args.params.id)) throw errorResponse(404, NOT_FOUND);
  valueOrThrow(await countViewer(args.params.id, await watcherOf(args)));
  return json({});
});
export const loader = action;
