// Measures how far apart each stream's keyframes are, for its creator's page.
import { setInterval } from "node:timers/promises";
import { readerToken } from "#app/features/live/tokens.server.ts";
import { readPlaylist } from "#app/platform/mediamtx.server.ts";
import { database } from "./database.ts";
import { longestSegment } from "./stream-times.ts";

const LOOK_EVERY_MS = 3000;

interface Sending {
  video_id: string;
  token_generation: number;
}

async function measure({ video_id, token_generation }: Sending): Promise<void> {
  const token = readerToken(video_id, Date.now(), token_generation);
  const seconds = longestSegment(await readPlaylist(video_id, token));
  // An app that adds keyframes at cuts has short gaps too. The longest so far tells its setting.
  await database()`
    update public.streams set keyframe_seconds = ${seconds}
    where video_id = ${video_id} and coalesce(keyframe_seconds, 0) < ${seconds}::real`;
}

async function look(): Promise<void> {
  const streams = await database()<Sending[]>`
    select distinct video_id, token_generation from private.publishers join public.streams using (video_id)
    where publishers.seen_at > now() - interval '3 seconds'`;
  // A stream has no playlist until its second keyframe.
  await Promise.allSettled(streams.map(measure));
}

export async function watchKeyframes(): Promise<void> {
  for await (const lookOnce of setInterval(LOOK_EVERY_MS, look)) {
    // `watchStreams` logs a database that is down.
    await lookOnce().catch(() => undefined);
  }
}
