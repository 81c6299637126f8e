// The address of an image in the player's <noscript>. Only a page that is really shown asks for it.
import { viewerOrVisitor } from "#app/features/auth/viewer.server.ts";
import { noteWatching } from "#app/features/library/history.server.ts";
import { NOT_FOUND } from "#app/features/videos/video.ts";
import { isUuid } from "#app/lib/ids.ts";
import { endpoint } from "#app/platform/api.server.ts";
import { errorResponse } from "#app/platform/responses.server.ts";

export const loader = endpoint("GET", async (args) => {
  if (!isUuid(args.params.id)) throw errorResponse(404, NOT_FOUND);
  const { headers } = args.request;
  // A link from another site would bring the cookie too, and so would a page that is prerendered.
  const isShown =
    (headers.get("Sec-Fetch-Dest") ?? "image") === "image" && !headers.has("Sec-Purpose");

  const { viewer, db } = await viewerOrVisitor(args);
  if (viewer && isShown) await noteWatching(db, args.params.id);
  return new Response(null, { status: 204 });
});
export const action = loader;
