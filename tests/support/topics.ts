import type { SupabaseClient } from "@supabase/supabase-js";
import { join } from "#tests/embedded/support/realtime.ts";
import { sql } from "./database.ts";

/** Joins a topic. `all` sends a marker down it, and gives what came before that. */
export async function listenOn(client: SupabaseClient, topic: string) {
  const joined = await join(client, topic);

  async function all() {
    await sql`select realtime.send('{}', 'marker', ${topic}, true)`;
    await joined.eventsUntil("marker");
    return joined.heard
      .filter(({ event }) => event !== "marker")
      .map(({ event, payload }) => [event, payload]);
  }
  return { ...joined, all };
}
