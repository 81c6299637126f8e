import { randomUUID } from "node:crypto";
import { createWriteStream } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { Task } from "graphile-worker";
import { askUntil } from "#app/lib/wait.ts";
import {
  deleteRecording,
  dropSource,
  listSources,
  listTakes,
  readTake,
  type Take,
} from "#app/platform/mediamtx.server.ts";
import { settings } from "#app/platform/settings.server.ts";
import { database } from "#worker/database.ts";
import { joinTakes } from "#worker/media/join.ts";
import { UnusableVideo } from "#worker/media/refusal.ts";
import { withJobFolder } from "#worker/scratch.ts";
import { storeAt } from "./transfers.ts";
import { videoPayload } from "./video-job.ts";

const SLOWEST_FETCH_SECONDS = 600;
/** MediaMTX refuses a stretch that holds no frame. */
const SHORTEST_PART_SECONDS = 0.5;

/** MediaMTX finishes a recording when its encoder is gone. */
async function dropEncoder(videoId: string): Promise<void> {
  const find = async () => (await listSources()).find((source) => source.videoId === videoId);
  const source = await find();
  if (source) await dropSource(source);
  if (source && (await askUntil(find, (left) => !left, 10))) {
    throw new Error("MediaMTX has not dropped the encoder");
  }
}

/** What is left of a take after that moment, if anything is. */
function partAfter(moment: Date | null, take: Take): Take[] {
  const before = (Number(moment) - Date.parse(take.start)) / 1000;
  if (!moment || before <= 0) return [take];
  const duration = take.duration - before;
  return duration < SHORTEST_PART_SECONDS ? [] : [{ start: moment.toISOString(), duration }];
}

async function fetchTakes(
  videoId: string,
  from: Date | null,
  folder: string,
  signal: AbortSignal,
): Promise<string[]> {
  const paths: string[] = [];
  for (const take of (await listTakes(videoId)).flatMap((whole) => partAfter(from, whole))) {
    const limit = AbortSignal.timeout(1000 * Math.ceil(SLOWEST_FETCH_SECONDS + take.duration));
    const path = join(folder, `take-${paths.length}`);
    const body = await readTake(videoId, take, AbortSignal.any([signal, limit]));
    await pipeline(body, createWriteStream(path));
    paths.push(path);
  }
  return paths;
}

/** Makes an ended stream's recording the video's original. */
export const saveRecording: Task = async (payload, { abortSignal: signal }) => {
  const { videoId } = videoPayload.parse(payload);
  const sql = database();
  const [due] = await sql<{ recorded_from: Date | null }[]>`
    select recorded_from from public.streams join public.videos on id = video_id
    where id = ${videoId} and status = 'streaming'`;
  if (!due) return;

  await dropEncoder(videoId);
  const { MAX_VIDEO_HOURS, maxVideoBytes } = settings();
  const limits = { maxSeconds: MAX_VIDEO_HOURS * 3600, maxBytes: maxVideoBytes };
  try {
    const { path, bytes } = await withJobFolder(async (folder) => {
      const takes = await fetchTakes(videoId, due.recorded_from, folder, signal);
      const joined = await joinTakes(takes, limits, { folder, signal });
      const target = { path: `${videoId}/${randomUUID()}`, contentType: "video/mp4" };
      return storeAt({ bucket: "originals", ...target }, joined, signal);
    });
    await sql`select private.accept_recording(${videoId}, ${path}, ${bytes})`;
  } catch (fault) {
    if (!(fault instanceof UnusableVideo)) throw fault;
    await sql`select private.give_up_recording(${videoId}, ${fault.message})`;
  }
};

/** Once it is stored, or its video is deleted. */
export const discardRecording: Task = async (payload) => {
  const { videoId } = videoPayload.parse(payload);
  await dropEncoder(videoId);
  await deleteRecording(videoId);
};
