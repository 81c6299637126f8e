// For an open page that lists who is live.
import { json } from "@remix-run/node";
import { listOnAir } from "#app/features/videos/on-air.server.ts";
import { endpoint, requestedPage } from "#app/platform/api.server.ts";
import { dbFor } from "#app/platform/supabase.server.ts";

export const loader = endpoint("GET", async ({ request }) =>
  json(await listOnAir(await dbFor(null), requestedPage(request))),
);
export const action = loader;
