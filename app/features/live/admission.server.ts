// What MediaMTX asks before it lets anyone do anything.
import { z } from "zod";
import { isUuid } from "#app/lib/ids.ts";
import { done, refuse, type Result } from "#app/lib/result.ts";
import { videoIdAt } from "#app/platform/mediamtx.server.ts";
import { run } from "#app/platform/queries.server.ts";
import { keyedHash, matchesKeyedHash } from "#app/platform/secrets.server.ts";
import { settings } from "#app/platform/settings.server.ts";
import { adminDb } from "#app/platform/supabase.server.ts";
import { claimsOf, isReaderToken } from "./tokens.server.ts";

const questionSchema = z.object({
  action: z.string(),
  path: z.string().default(""),
  protocol: z.string().default(""),
  query: z.string().default(""),
  password: z.string().default(""),
  /** Of the connection. */
  id: z.string().nullish(),
});

type Question = z.infer<typeof questionSchema>;

/** MediaMTX writes the message in its log. */
const deny = (cause: string): Result => refuse(401, cause);

/** All of a stream's readers share one answer for this long. */
const RECALL_LASTS_MS = 1000;
/** While the database is slow or down, a token is good until it expires. */
const RECALL_PATIENCE_MS = 1000;

/** Parses `get_recalled_tokens`. */
const recallRow = z.object({
  generation: z.number(),
  endedSessions: z
    .string()
    .array()
    .transform((hashes) => new Set(hashes)),
});

type Recall = z.infer<typeof recallRow>;

const NO_RECALL: Recall = { generation: 0, endedSessions: new Set() };
const recalls = new Map<string, Promise<Recall>>();

function presentRecall(video: string): Promise<Recall> {
  const known = recalls.get(video);
  if (known) return known;

  const patience = AbortSignal.timeout(RECALL_PATIENCE_MS);
  const asked = run(adminDb().rpc("get_recalled_tokens", { video }).abortSignal(patience)).then(
    (row) => recallRow.parse(row),
    () => NO_RECALL,
  );
  recalls.set(video, asked);
  setTimeout(() => recalls.delete(video), RECALL_LASTS_MS).unref();
  return asked;
}

async function admitReader({ path, protocol, query }: Question): Promise<Result> {
  const videoId = videoIdAt(path);
  const token = new URLSearchParams(query).get("token") ?? "";
  // An RTMP reader would be asked about once, and could then stay for ever.
  if (!videoId || protocol !== "hls" || !isReaderToken(token, videoId)) {
    return deny("The token is missing, wrong or out of date.");
  }
  const { generation, session } = claimsOf(token);
  const recall = await presentRecall(videoId);
  if (generation < recall.generation)
    return deny("The token is from before the audience narrowed.");
  return session && recall.endedSessions.has(session)
    ? deny("The token's session has ended.")
    : done;
}

async function admitPublisher({ path, protocol, query, id }: Question): Promise<Result> {
  const video = videoIdAt(path);
  if (!video || protocol !== "rtmp" || !isUuid(id)) return deny("There is no such stream.");
  const key = /(?:^|&)key=(\w+)/.exec(query)?.[1] ?? "";
  const cause = await run(adminDb().rpc("admit_publisher", { video, key, connection: id }));
  return cause ? deny(cause) : done;
}

function admitWorker({ password }: Question): Result {
  const secret = settings().MEDIAMTX_SECRET;
  return secret && matchesKeyedHash("MediaMTX", password, keyedHash("MediaMTX", secret))
    ? done
    : deny("The password is not MEDIAMTX_SECRET.");
}

export function admit(asked: unknown): Promise<Result> | Result {
  const question = questionSchema.safeParse(asked).data;
  switch (question?.action) {
    case "read":
      return admitReader(question);
    case "publish":
      return admitPublisher(question);
    case "api":
    case "playback":
    case "metrics":
      return admitWorker(question);
    default:
      return deny("That is not allowed.");
  }
}
