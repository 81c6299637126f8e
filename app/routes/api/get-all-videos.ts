import { readAsCallerOrVisitor } from "#app/features/auth/caller.server.ts";
import { listVideosForApi } from "#app/features/videos/api-list.server.ts";
import { toApiVideoSummary } from "#app/features/videos/api.server.ts";
import { endpoint, listResponse, requestedPage } from "#app/platform/api.server.ts";

export const loader = endpoint("GET", async ({ request }) => {
  const videos = await readAsCallerOrVisitor(request, (uid) =>
    listVideosForApi(requestedPage(request), uid),
  );
  return listResponse(request, videos, toApiVideoSummary);
});
export const action = loader;
