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
/** A drop of 30 s, and time for the encoder to connect again. */
const PATIENCE_MS = 38_000;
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

async function report(sources: Source[], mayEnd: boolean): Promise<void> {
  const sql = database();
  const [row] = await sql<{ unwanted: string[] }[]>`
    select private.observe_streams(
      ${sql.json(sources.map(toRow))}, ${settings().MAX_VIDEO_HOURS * 3600},
      ${mayEnd ? PATIENCE_MS : null} * interval '1 ms'
    )::text[] as unwanted`;
  const isUnwanted = ({ connectionId }: Source) => row?.unwanted.includes(connectionId);
  await Promise.all(sources.filter(isUnwanted).map(dropSource));
}

export async function watchStreams(): Promise<void> {
  // While the site or the database is down, no encoder can come back. So patience starts anew after.
  let blindAt = Date.now();
  let failures = 0;
  const note = (fault: unknown): void => {
    if (++failures === LOG_AFTER_FAILURES) logFault("Watching streams", fault);
  };

  for await (const patience of setInterval(LOOK_EVERY_MS, PATIENCE_MS)) {
    try {
      const sources = await listSources().catch((fault: unknown) => {
        if (fault instanceof NotVouchedFor) throw fault;
        // A MediaMTX that is down receives nothing.
        note(fault);
      });
      await report(sources ?? [], Date.now() - blindAt > patience);
      if (sources) failures = 0;
    } catch (fault) {
      blindAt = Date.now();
      note(fault);
    }
  }
}
