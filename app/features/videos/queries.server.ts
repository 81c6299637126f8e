import { z } from "zod";
import { creatorRow, type Creator } from "#app/features/profiles/creators.server.ts";
import { isUuid } from "#app/lib/ids.ts";
import { rankArguments, type Page, type PageRequest } from "#app/lib/paging.ts";
import { run } from "#app/platform/queries.server.ts";
import type { Db } from "#app/platform/supabase.server.ts";
import { announcementRow, type Announcement } from "./announcements.server.ts";
import type { Filter } from "./filter.ts";
import { onAirRow, type OnAir } from "./on-air.server.ts";
import { placedRow, toVideo, toVideoPage, videoRow } from "./rows.server.ts";
import type { Video, VideoSummary } from "./video.ts";

export const VIDEOS_A_PAGE = 24;

interface Feed extends Partial<Filter> {
  topic?: string;
}

export async function listVideos(
  db: Db,
  page: PageRequest,
  feed: Feed = {},
): Promise<Page<VideoSummary>> {
  const rows = await run(db.rpc("list_videos", { ...rankArguments(page), ...feed }));
  return toVideoPage(placedRow.array().parse(rows), page);
}

export interface Channel {
  creator: Creator;
  onAir: OnAir | null;
  announcements: Announcement[];
  videos: Page<VideoSummary>;
}

const channelRow = z.object({
  creator: creatorRow,
  onAir: onAirRow.nullable(),
  announcements: announcementRow.array(),
  videos: placedRow.array(),
});

/** By a username that is or was the creator's, in any letter case. */
export async function findChannel(
  db: Db,
  name: string,
  page: PageRequest,
  filter?: Filter,
): Promise<Channel | null> {
  if (!/^\w+$/.test(name)) return null;
  const query = { username: name.toLowerCase(), ...rankArguments(page), ...filter };
  const row = channelRow.nullable().parse(await run(db.rpc("get_channel", query)));
  return row && { ...row, videos: await toVideoPage(row.videos, page) };
}

/** Null if there is no such video, or if this viewer may not watch it. */
export async function findVideo(db: Db, id: string | null | undefined): Promise<Video | null> {
  if (!isUuid(id)) return null;
  const row = videoRow.nullable().parse(await run(db.rpc("get_video", { video_id: id })));
  return row && toVideo(row);
}

export async function findOwnVideo(
  db: Db,
  ownerId: string,
  id: string | undefined,
): Promise<Video | null> {
  const video = await findVideo(db, id);
  return video?.creator.id === ownerId ? video : null;
}
