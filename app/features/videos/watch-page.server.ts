import { z } from "zod";
import { creatorRow, type Creator } from "#app/features/profiles/creators.server.ts";
import { isUuid } from "#app/lib/ids.ts";
import type { Piece } from "#app/lib/links.ts";
import type { Database } from "#app/platform/database.types.ts";
import { run } from "#app/platform/queries.server.ts";
import type { Db } from "#app/platform/supabase.server.ts";
import { mentionedByVideo } from "./mentions.server.ts";
import { toRichText } from "./rich-text.server.ts";
import { summaryRow, toSummaries, toVideo, videoRow } from "./rows.server.ts";
import type { Video, VideoSummary } from "./video.ts";

const watchPageRow = z.object({
  video: videoRow,
  creator: creatorRow,
  upNext: summaryRow.array(),
  marks: z.unknown(),
  comments: z.unknown(),
});

interface WatchPage {
  video: Video;
  title: Piece[];
  description: Piece[];
  paidDescription: Piece[];
  creator: Creator;
  upNext: VideoSummary[];
  /** These are other features' parts, for them to parse. */
  marks: unknown;
  comments: unknown;
}

type CommentsWanted = Omit<Database["public"]["Functions"]["get_watch_page"]["Args"], "video_id">;

/** Null if there is no such video, or if this viewer may not watch it. */
export async function findWatchPage(
  db: Db,
  id: string | null,
  comments: CommentsWanted,
): Promise<WatchPage | null> {
  if (!isUuid(id)) return null;
  const answer = await run(db.rpc("get_watch_page", { video_id: id, ...comments }));
  const row = watchPageRow.nullable().parse(answer);
  if (!row) return null;
  const [video, upNext] = await Promise.all([toVideo(row.video), toSummaries(row.upNext)]);
  const mentioned = await mentionedByVideo(db, video);
  return {
    ...row,
    video,
    upNext,
    title: toRichText(video.title, mentioned),
    description: toRichText(video.description, mentioned),
    paidDescription: toRichText(video.paidDescription ?? "", mentioned),
  };
}
