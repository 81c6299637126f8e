import { viewerResource } from "#app/features/auth/resource.server.ts";
import { ok } from "#app/lib/result.ts";

export const loader = viewerResource("GET", ({ session }) => ok(session.unread));
export const action = loader;
