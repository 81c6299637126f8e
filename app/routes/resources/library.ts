import { viewerResource } from "#app/features/auth/resource.server.ts";
import { searchOwnVideos } from "#app/features/videos/own-videos.server.ts";

export const loader = viewerResource("GET", ({ request, db }) => searchOwnVideos(db, request.url));
export const action = loader;
