import type { z } from "zod";
import { done, refuse, type Result } from "#app/lib/result.ts";
import { writeWebVtt } from "#app/lib/webvtt.ts";
import { attempt, run } from "#app/platform/queries.server.ts";
import type { Db } from "#app/platform/supabase.server.ts";
import { decodeCaptions } from "./decode.ts";
import { parseCaptions } from "./parse.ts";
import type { captionsSchema } from "./schema.ts";

/** Replaces any captions that the video has in that language. */
export async function saveCaptions(
  db: Db,
  videoId: string,
  { language, captions }: z.infer<typeof captionsSchema>,
): Promise<Result> {
  if (captions.size === 0) return refuse(400, "The file is empty", "captions");
  const text = decodeCaptions(new Uint8Array(await captions.arrayBuffer()), { language });
  if (!text.ok) return { ...text, field: "captions" };

  const cues = parseCaptions(text.value);
  if (!cues.ok) return { ...cues, field: "captions" };
  return attempt(
    db.rpc("save_captions", { video_id: videoId, language, vtt: writeWebVtt(cues.value.cues) }),
  );
}

export async function removeCaptions(db: Db, videoId: string, language: string): Promise<Result> {
  await run(db.from("captions").delete().eq("video_id", videoId).eq("language", language));
  return done;
}
