// For a reader who scrolls a stream's chat back.
import { json } from "@remix-run/node";
import { viewerOrVisitor } from "#app/features/auth/viewer.server.ts";
import { listLines } from "#app/features/live/lines.server.ts";
import { NOT_FOUND } from "#app/features/videos/video.ts";
import { isUuid } from "#app/lib/ids.ts";
import { endpoint } from "#app/platform/api.server.ts";
import { errorResponse } from "#app/platform/responses.server.ts";

export const loader = endpoint("GET", async (args) => {
  const { id } = args.params;
  if (!isUuid(id)) throw errorResponse(404, NOT_FOUND);
  const { db } = await viewerOrVisitor(args);
  return json(await listLines(db, id, new URL(args.request.url).searchParams.get("cursor")));
});
export const action = loader;
