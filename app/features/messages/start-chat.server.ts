import { bareUsername } from "#app/features/auth/username.ts";
import type { Result } from "#app/lib/result.ts";
import { attempt } from "#app/platform/queries.server.ts";
import type { Db } from "#app/platform/supabase.server.ts";

/** Gives the id of the viewer's one chat with that person, whether it is new or not. */
export function startChat(db: Db, username: string): Promise<Result<string>> {
  return attempt(db.rpc("start_chat", { other_username: bareUsername(username) }));
}
