import { json } from "@remix-run/node";
import { viewerOrVisitor } from "#app/features/auth/viewer.server.ts";
import { noteWatching } from "#app/features/library/history.server.ts";
import { recordWatchTime } from "#app/features/playback/record-view.server.ts";
import { progressSchema } from "#app/features/playback/schema.ts";
import { NOT_FOUND } from "#app/features/videos/video.ts";
import { isUuid } from "#app/lib/ids.ts";
import { endpoint, readJson, valueOrThrow } from "#app/platform/api.server.ts";
import { errorResponse } from "#app/platform/responses.server.ts";

export const action = endpoint("POST", async (args) => {
  const { id } = args.params;
  if (!isUuid(id)) throw errorResponse(404, NOT_FOUND);
  const { seconds, position } = await readJson(args.request, progressSchema);
  const { viewer, db } = await viewerOrVisitor(args);

  const watcher = { profileId: viewer?.id, clientAddress: args.context.clientAddress };
  const counted = valueOrThrow(await recordWatchTime(id, seconds, watcher));
  if (viewer && position !== undefined) await noteWatching(db, id, position);
  return json({ counted });
});
export const loader = action;
