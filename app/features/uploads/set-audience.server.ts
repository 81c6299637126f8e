import { setAudience } from "#app/features/videos/audience.server.ts";
import { audienceSchema } from "#app/features/videos/schema.ts";
import { refuse } from "#app/lib/result.ts";
import { dbFor } from "#app/platform/supabase.server.ts";
import { UPLOADED, isPaid } from "./files.ts";

/**
 * Gives the words for the toast. The audience is set after the file is stored, so that a mistyped
 * price does not throw the upload away.
 */
export async function setUploadsAudience(
  creatorId: string,
  videoId: string,
  typed: object,
): Promise<string> {
  const chosen = audienceSchema.safeParse(typed);
  if (chosen.success && !isPaid(chosen.data)) return UPLOADED;
  const set = chosen.success
    ? await setAudience(await dbFor(creatorId), [videoId], chosen.data)
    : refuse(400, chosen.error.issues[0]?.message ?? "");
  return set.ok ? UPLOADED : `${UPLOADED}, but its audience is not set. ${set.message}`;
}
