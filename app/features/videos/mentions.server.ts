// The usernames that a text's @mentions may link to. Most texts mention nobody, and cost no call.
import { z } from "zod";
import type { Person } from "#app/features/auth/person.server.ts";
import { run } from "#app/platform/queries.server.ts";
import type { Db } from "#app/platform/supabase.server.ts";
import { hasMention } from "./rich-text.server.ts";
import type { Video } from "./video.ts";

/** Null if its subject has just gone. */
const usernames = z.string().array().nullable();

export async function mentionedByVideo(db: Db, video: Video): Promise<string[]> {
  if (!hasMention(video.title, video.description, video.paidDescription ?? "")) return [];
  return usernames.parse(await run(db.rpc("get_video_mentions", { video_id: video.id }))) ?? [];
}

export async function mentionedByProfile(db: Db, { id, description }: Person): Promise<string[]> {
  if (!hasMention(description)) return [];
  return usernames.parse(await run(db.rpc("get_profile_mentions", { person: id }))) ?? [];
}
