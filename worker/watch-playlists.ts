// A playlist holds a stream's last seven segments. After a preview or a change of audience, those who
// are new to the stream get no token until this has seen the last of the earlier ones go.
import { setInterval } from "node:timers/promises";
import { readerToken } from "#app/features/live/tokens.server.ts";
import { logFault } from "#app/platform/log.server.ts";
import { listSources, readPlaylist } from "#app/platform/mediamtx.server.ts";
import { database } from "./database.ts";
import { MARGIN_MS, startOfPlaylist } from "./stream-times.ts";

const LOOK_EVERY_MS = 1000;
/** An encoder that has just come or gone has no playlist for a moment. */
const LOG_AFTER_FAILURES = 10;

interface Watched {
  video_id: string;
  token_generation: number;
  /** Of its periods that may still be in the playlist. */
  ids: string[];
}

async function clearPeriods(stream: Watched, isSending: boolean): Promise<void> {
  const token = readerToken(stream.video_id, Date.now(), stream.token_generation);
  // MediaMTX throws a playlist away when its encoder leaves.
  const start = isSending ? startOfPlaylist(await readPlaylist(stream.video_id, token)) : null;
  await database()`
    update private.stream_periods set is_in_playlist = false
    where id = any(${stream.ids}::bigint[])
      and ended_at <= coalesce(${start === null ? null : new Date(start - MARGIN_MS)}::timestamptz, 'infinity')`;
}

async function look(): Promise<void> {
  const streams = await database()<Watched[]>`
    select video_id, token_generation, array_agg(id) as ids
    from private.stream_periods join public.streams using (video_id)
    where is_in_playlist group by video_id, token_generation`;
  if (streams.length === 0) return;

  const sending = new Set((await listSources()).map(({ videoId }) => videoId));
  const outcomes = await Promise.allSettled(
    streams.map((stream) => clearPeriods(stream, sending.has(stream.video_id))),
  );
  const failure = outcomes.find((outcome) => outcome.status === "rejected");
  if (failure) throw failure.reason;
}

export async function watchPlaylists(): Promise<void> {
  let failures = 0;
  for await (const lookOnce of setInterval(LOOK_EVERY_MS, look)) {
    try {
      await lookOnce();
      failures = 0;
    } catch (fault) {
      if (++failures === LOG_AFTER_FAILURES) logFault("Reading playlists", fault);
    }
  }
}
