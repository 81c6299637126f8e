// For a page that follows a video's processing, or whose player needs fresh addresses.
import { json } from "@remix-run/node";
import { viewerOrVisitor } from "#app/features/auth/viewer.server.ts";
import { findVideo } from "#app/features/videos/queries.server.ts";
import { endpoint } from "#app/platform/api.server.ts";

export const loader = endpoint("GET", async (args) => {
  const { db } = await viewerOrVisitor(args);
  return json(await findVideo(db, args.params.id));
});
export const action = loader;
