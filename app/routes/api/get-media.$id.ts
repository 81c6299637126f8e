import { json } from "@remix-run/node";
import { assertIsCaller, requireCaller } from "#app/features/auth/caller.server.ts";
import { findApiVideo } from "#app/features/comments/api.server.ts";
import { WATCH_OPERATIONS } from "#app/features/comments/operations.server.ts";
import { NOT_FOUND } from "#app/features/videos/video.ts";
import { endpoint, nextPageLink, readJson, requestedPage } from "#app/platform/api.server.ts";
import { orNotFound } from "#app/platform/responses.server.ts";

export const action = endpoint("POST", async ({ request, params }) => {
  const { caller, db } = await requireCaller(request);
  assertIsCaller(caller, (await readJson(request, WATCH_OPERATIONS.getVideoAsCaller.json)).uid);
  const found = orNotFound(await findApiVideo(db, params.id, requestedPage(request)), NOT_FOUND);
  return json(found.video, nextPageLink(request, found));
});
export const loader = action;
