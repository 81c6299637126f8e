import type { ActionFunctionArgs } from "@remix-run/node";
import { findViewer } from "#app/features/auth/viewer.server.ts";
import { keyedHash } from "#app/platform/secrets.server.ts";

/** Whoever a player's report comes from, signed in or not. */
export interface Watcher {
  profileId?: string;
  clientAddress: string;
  userAgent: string | null;
}

export async function watcherOf(args: ActionFunctionArgs): Promise<Watcher> {
  return {
    profileId: (await findViewer(args))?.id,
    clientAddress: args.context.clientAddress,
    userAgent: args.request.headers.get("User-Agent"),
  };
}

/** The video is part of it, so that one viewer's rows cannot be linked to each other. */
export function hashOfWatcher(videoId: string, watcher: Watcher): string {
  const who = watcher.profileId ?? `${watcher.clientAddress} ${watcher.userAgent}`;
  return keyedHash("view", `${videoId.toLowerCase()} ${who}`);
}
