// For a page that follows a stream. Each answer has a new token, if the viewer may still watch.
import { json } from "@remix-run/node";
import { viewerOrVisitor } from "#app/features/auth/viewer.server.ts";
import { findStream } from "#app/features/live/queries.server.ts";
import { endpoint } from "#app/platform/api.server.ts";

export const loader = endpoint("GET", async (args) => {
  const { db } = await viewerOrVisitor(args);
  return json(await findStream(db, args.params.id));
});
export const action = loader;
