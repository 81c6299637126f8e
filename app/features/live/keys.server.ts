// The database has only a key's hash. So the key reaches its page in a cookie, and shows while that lasts.
import type { Cookie } from "@remix-run/node";
import { studioPath } from "#app/features/videos/video.ts";
import { readCookie, siteCookie } from "#app/platform/cookies.server.ts";
import { run } from "#app/platform/queries.server.ts";
import { settings } from "#app/platform/settings.server.ts";
import type { Db } from "#app/platform/supabase.server.ts";

const keyCookie = (): Cookie => siteCookie("marquee_stream_key", { maxAge: 3600, signed: true });

/** The Set-Cookie header. */
export function handOverKey(videoId: string, key: string): Promise<string> {
  return keyCookie().serialize(key, { path: studioPath(videoId) });
}

/** What a streaming app asks for. It joins the two with a slash. */
export interface Connection {
  server: string;
  /** Null if this browser no longer has it, or it has been replaced from another. */
  key: string | null;
}

export async function findConnection(
  db: Db,
  videoId: string,
  request: Request,
): Promise<Connection | null> {
  const { MEDIAMTX_RTMP_URL } = settings();
  if (!MEDIAMTX_RTMP_URL) return null;

  const key = await readCookie(keyCookie(), request);
  const isCurrent =
    typeof key === "string" && (await run(db.rpc("is_stream_key", { video: videoId, key })));
  // The path is in each viewer's address, and in MediaMTX's log. The query is in neither.
  return { server: `${MEDIAMTX_RTMP_URL}/live`, key: isCurrent ? `${videoId}?key=${key}` : null };
}
