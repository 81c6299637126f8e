// Tells the database what MediaMTX is receiving, and drops the encoders that the database does not want.
import { setInterval } from "node:timers/promises";
import { logFault } from "#app/platform/log.server.ts";
import {
  dropSource,
  listSources,
  NotVouchedFor,
  type Source,
} from "#app/platform/mediamtx.server.ts";
import { settings } from "#app/platform/settings.server.ts";
import { database } from "./database.ts";
import { problemWith } from "./media/live-codecs.ts";

const LOOK_EVERY_MS = 1000;
/** The site takes a moment to start, and MediaMTX to be started again. */
const LOG_AFTER_FAILURES = 5;

/** As `private.stream_source`. */
function toRow(source: Source) {
  return {
    video_id: source.videoId,
    connection_id: source.connectionId,
    bytes: source.bytes,
    width: source.picture.width,
    height: source.picture.height,
    has_sound: source.codecs.length > 1,
    problem: problemWith(source, settings().MAX_VIDEO_SIDE),
  };
}

/** With no sources, MediaMTX is down. It then receives nothing. */
async function report(sources: Source[] | undefined): Promise<void> {
  const sql = database();
  const [row] = await sql<{ unwanted: string[] }[]>`
    select private.observe_streams(
      ${sources ? sql.json(sources.map(toRow)) : null}, ${settings().MAX_VIDEO_HOURS * 3600}
    )::text[] as unwanted`;
  const isUnwanted = ({ connectionId }: Source) => row?.unwanted.includes(connectionId);
  await Promise.all((sources ?? []).filter(isUnwanted).map(dropSource));
}

export async function watchStreams(): Promise<void> {
  // While the site or the database is down, no encoder can come back. So the wait starts anew after.
  let wasBlind = true;
  let failures = 0;
  const note = (fault: unknown): void => {
    if (++failures === LOG_AFTER_FAILURES) logFault("Watching streams", fault);
  };

  for await (const look of setInterval(LOOK_EVERY_MS, listSources)) {
    try {
      const sources = await look().catch((fault: unknown) => {
        if (fault instanceof NotVouchedFor) throw fault;
        note(fault);
        return undefined;
      });
      if (wasBlind) await database()`select private.renew_waits()`;
      await report(sources);
      wasBlind = false;
      if (sources) failures = 0;
    } catch (fault) {
      wasBlind = true;
      note(fault);
    }
  }
}
