import { z } from "zod";
import { presentSignInName } from "#app/features/auth/sign-in-names.server.ts";
import { chosenZoneRow } from "#app/features/videos/rows.server.ts";
import { NOT_FOUND, PHASES, VISIBILITIES, type Video } from "#app/features/videos/video.ts";
import { isUuid, randomId } from "#app/lib/ids.ts";
import { hasLiveServer, playlistUrl } from "#app/platform/mediamtx.server.ts";
import { run, timestamp } from "#app/platform/queries.server.ts";
import type { Db } from "#app/platform/supabase.server.ts";
import { lineRow, listLines, toLines } from "./lines.server.ts";
import { EARLIER, isUnderWay, STOPPED, type Stream } from "./stream.ts";
import { readerToken } from "./tokens.server.ts";

const healthRow = z.object({
  startsZone: chosenZoneRow,
  seconds: z.number().nullable(),
  hasSound: z.boolean().nullable(),
  keyframeSeconds: z.number().nullable(),
  bitsPerSecond: z.number().nullable(),
  bytes: z.number(),
  refusal: z.object({ cause: z.string(), at: timestamp }).nullable(),
  endedBecause: z.string().nullable(),
  recordingFor: z.object({ tierName: z.string().nullable() }).nullable(),
});

const streamRow = z.object({
  id: z.string(),
  phase: z.enum(PHASES),
  startsAt: timestamp.nullable(),
  isLate: z.boolean(),
  isPreviewing: z.boolean(),
  secondsToEnd: z.number().nullable(),
  viewers: z.number(),
  width: z.number().nullable(),
  height: z.number().nullable(),
  slowSeconds: z.number(),
  tokenGeneration: z.number(),
  isOpenToVisitors: z.boolean(),
  isOpening: z.boolean(),
  chat: z
    .object({
      topic: z.string(),
      readAt: z.number(),
      blockedIds: z.string().array(),
      lines: lineRow.array(),
    })
    .nullable(),
  health: healthRow.nullable(),
});

function toStream({
  tokenGeneration,
  isOpenToVisitors,
  ...row
}: z.infer<typeof streamRow>): Stream {
  const { id, phase, chat, isOpening, isPreviewing } = row;
  // The database gives the chat to those who may watch, and to nobody else.
  const mayPlay = hasLiveServer() && (isUnderWay(phase) || isPreviewing) && chat && !isOpening;
  const session = isOpenToVisitors ? undefined : presentSignInName();
  const token = readerToken(id, Date.now(), tokenGeneration, session);
  return {
    ...row,
    chat: chat && { ...chat, ...toLines(chat.lines), clientId: randomId() },
    playlist: mayPlay ? playlistUrl(id, token) : null,
  };
}

/** Null if it is no stream, or no longer one, or hidden from this viewer. */
export async function findStream(db: Db, id: string | undefined): Promise<Stream | null> {
  if (!isUuid(id)) return null;
  const row = streamRow.nullable().parse(await run(db.rpc("get_stream", { video: id })));
  return row && toStream(row);
}

/** For the page at that address. It spares an ordinary video's page the call. */
export async function streamOf(
  db: Db,
  { id, status }: Video,
  url?: string,
): Promise<Stream | null> {
  const stream = status === "streaming" ? await findStream(db, id) : null;
  const cursor = url && new URL(url).searchParams.get(EARLIER);
  if (!stream?.chat || !cursor) return stream;
  return { ...stream, chat: { ...stream.chat, past: await listLines(db, id, cursor) } };
}

/** What to tell someone who cannot find a video. */
export async function whyMissing(db: Db, id: string | null | undefined): Promise<string> {
  const wasStopped = isUuid(id) && (await run(db.rpc("was_stream_stopped", { video: id })));
  return wasStopped ? STOPPED : NOT_FOUND;
}

const ownStreamRow = streamRow
  .pick({ id: true, phase: true, startsAt: true })
  .extend({ title: z.string(), visibility: z.enum(VISIBILITIES) })
  .transform((row) => ({ ...row, isLate: Date.parse(row.startsAt ?? "") <= Date.now() }));

export type OwnStream = z.infer<typeof ownStreamRow>;

export async function listOwnStreams(db: Db): Promise<OwnStream[]> {
  return ownStreamRow.array().parse(await run(db.rpc("list_own_streams")));
}
