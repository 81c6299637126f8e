import { json, type ActionFunctionArgs } from "@remix-run/node";
import { refuse, type Result } from "#app/lib/result.ts";
import { endpoint } from "#app/platform/api.server.ts";
import { refusalInit } from "#app/platform/responses.server.ts";
import { dbFor, type Db } from "#app/platform/supabase.server.ts";
import type { Session } from "./sessions.server.ts";
import { sessionOf } from "./viewer.server.ts";

type Answer = (
  args: ActionFunctionArgs & { session: Session; db: Db },
) => Promise<Result<unknown>> | Result<unknown>;

/** A route that a signed-in page's script calls, through `askSite`. Its body is the Result. */
export function viewerResource(
  method: "GET" | "POST",
  answer: Answer,
): ReturnType<typeof endpoint> {
  return endpoint(method, async (args) => {
    const session = await sessionOf(args);
    if (!session) return json(refuse(401, "User authentication required"));
    const viewerId = session.account.id;
    const result = await answer({ ...args, session, db: await dbFor(viewerId) });
    // A browser logs any other status as an error. A rate limit is one that proxies and logs should see.
    const response = json(result, !result.ok && result.status === 429 ? refusalInit(result) : {});
    // Someone else may have signed in on this browser since the page was loaded.
    response.headers.set("X-Viewer-Id", viewerId);
    return response;
  });
}
