import { requireViewer } from "#app/features/auth/viewer.server.ts";
import { calendarResponse } from "#app/features/calls/calendar.server.ts";
import { NO_CALL } from "#app/features/calls/call.ts";
import { findCall } from "#app/features/calls/queries.server.ts";
import { endpoint } from "#app/platform/api.server.ts";
import { orNotFound } from "#app/platform/responses.server.ts";

export const loader = endpoint("GET", async (args) => {
  const { db } = await requireViewer(args);
  return calendarResponse([orNotFound(await findCall(db, args.params.id), NO_CALL)]);
});
export const action = loader;
