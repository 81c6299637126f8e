// For an open Home: the same three as it was loaded with, as they are now.
import { json } from "@remix-run/node";
import { listOnAir } from "#app/features/videos/on-air.server.ts";
import { endpoint } from "#app/platform/api.server.ts";
import { dbFor } from "#app/platform/supabase.server.ts";

export const loader = endpoint("GET", async () => {
  const { items } = await listOnAir(await dbFor(null), { size: 3 });
  return json(items);
});
export const action = loader;
