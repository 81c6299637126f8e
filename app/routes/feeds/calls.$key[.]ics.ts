import { calendarResponse } from "#app/features/calls/calendar.server.ts";
import { listFeedCalls } from "#app/features/calls/queries.server.ts";
import { endpoint } from "#app/platform/api.server.ts";
import { orNotFound } from "#app/platform/responses.server.ts";
import { dbFor } from "#app/platform/supabase.server.ts";

export const loader = endpoint("GET", async ({ params }) => {
  const calls = await listFeedCalls(await dbFor(null), params.key);
  return calendarResponse(orNotFound(calls, "Calendar not found"));
});
export const action = loader;
