import { json } from "@remix-run/node";
import { assertIsCaller, requireCaller } from "#app/features/auth/caller.server.ts";
import { toApiComment } from "#app/features/comments/api.server.ts";
import { WATCH_OPERATIONS } from "#app/features/comments/operations.server.ts";
import { postComment } from "#app/features/comments/post-comment.server.ts";
import { endpoint, readJson, valueOrThrow } from "#app/platform/api.server.ts";

export const action = endpoint("POST", async ({ request }) => {
  const { caller, db } = await requireCaller(request);
  const { uid, videoId, comment, clientId } = await readJson(
    request,
    WATCH_OPERATIONS.postComment.json,
  );
  assertIsCaller(caller, uid);
  return json(toApiComment(valueOrThrow(await postComment(db, videoId, comment, clientId))));
});
export const loader = action;
