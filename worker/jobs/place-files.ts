import { randomUUID } from "node:crypto";
import type { Task } from "graphile-worker";
import { pathUnderKey, type MediaFolder } from "#app/features/videos/files.server.ts";
import { allToTheEnd } from "#app/lib/wait.ts";
import type { Tables, TablesUpdate } from "#app/platform/database.types.ts";
import { run } from "#app/platform/queries.server.ts";
import { stored } from "#app/platform/storage.server.ts";
import { adminDb } from "#app/platform/supabase.server.ts";
import { objectsOf, remove } from "./remove-files.ts";
import { videoPayload } from "./video-job.ts";

/** Hosted Storage moves at most 5 GB. */
const MAX_MOVE_BYTES = 4e9;

type File = Pick<Tables<"video_files">, "id" | "kind" | "bytes" | "path" | "public_path">;

/** False if the file has been replaced or deleted meanwhile. */
async function record({ id }: File, changes: TablesUpdate<"video_files">): Promise<boolean> {
  const rows = await run(adminDb().from("video_files").update(changes).eq("id", id).select("id"));
  return rows.length > 0;
}

/** Puts the file under the video's present key, which ends every address signed before. */
async function move(file: File, video: MediaFolder): Promise<File> {
  const path = pathUnderKey(file.path, video);
  // An earlier run may have moved it and died before recording that.
  const objects = await objectsOf(video.id, "media");
  const current = objects.find((name) => pathUnderKey(name, video) === path);
  if (current && current !== path)
    await stored(adminDb().storage.from("media").move(current, path));

  const moved = { path, public_path: null, signed_path: null, signed_until: null };
  if (!(await record(file, moved))) await remove("media", [path]);
  return { ...file, ...moved };
}

/** A copy and not a move, so that the addresses given out before it was listed still work. */
async function publish(file: File, video: MediaFolder): Promise<void> {
  const public_path = `${video.id}/${randomUUID()}.webp`;
  await stored(
    adminDb().storage.from("media").copy(file.path, public_path, { destinationBucket: "pictures" }),
  );
  if (!(await record(file, { public_path }))) await remove("pictures", [public_path]);
}

async function place(file: File, video: MediaFolder & { isOnShow: boolean }): Promise<void> {
  if (file.path !== pathUnderKey(file.path, video)) {
    if (file.bytes > MAX_MOVE_BYTES)
      return run(adminDb().rpc("remake_rendition", { file_id: file.id }));
    file = await move(file, video);
  }
  if (file.kind !== "thumbnail") return;
  if (video.isOnShow && !file.public_path) await publish(file, video);
  if (!video.isOnShow && file.public_path) await record(file, { public_path: null });
}

async function placeAll(id: string): Promise<void> {
  const columns =
    "access_key, listed, announced, is_stream, visibility, video_files(id, kind, bytes, path, public_path)";
  const row = await run(adminDb().from("videos").select(columns).eq("id", id).maybeSingle());
  if (!row) return;

  const isOnShow = row.listed || row.announced || (row.is_stream && row.visibility === "Public");
  const video = { id, accessKey: row.access_key, isOnShow };
  await allToTheEnd(row.video_files.map((file) => place(file, video)));
}

/** Brings the places of a video's files into line with its access, whatever has changed. */
export const placeFiles: Task = async (payload, { withPgClient }) => {
  const { videoId } = videoPayload.parse(payload);

  // Not `database()`, whose driver ends the process if Postgres goes away in a transaction.
  await withPgClient(async (client) => {
    await client.query("begin");
    try {
      // Two changes in quick succession make two jobs, which must take turns.
      await client.query("select pg_advisory_xact_lock(hashtextextended($1, 0))", [videoId]);
      await placeAll(videoId);
    } finally {
      await client.query("rollback");
    }
  });
};
