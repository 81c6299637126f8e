import { ok, refuse, type Result } from "#app/lib/result.ts";
import { askUntil } from "#app/lib/wait.ts";
import type { TablesUpdate } from "#app/platform/database.types.ts";
import { attempt } from "#app/platform/queries.server.ts";
import type { Db } from "#app/platform/supabase.server.ts";
import { audienceColumns, spareBuyers } from "./audience.server.ts";
import { findVideo } from "./queries.server.ts";
import { scheduleColumns } from "./schedule.server.ts";
import type { VideoChanges } from "./schema.ts";
import { drawThumbnail, replaceThumbnail } from "./thumbnails.server.ts";
import { NOT_FOUND, type Video } from "./video.ts";

const PATIENCE_SECONDS = 5;

/** Changes all of it or nothing: a refused thumbnail leaves the video as it was. */
export async function updateVideo(
  db: Db,
  { id, title, visibility }: Video,
  { thumbnail, schedule, audience, tierId, price, despiteBuyers, ...changes }: VideoChanges,
): Promise<Result<Video>> {
  const timing = schedule ? scheduleColumns(schedule, changes.visibility) : ok({});
  if (!timing.ok) return timing;
  const access = audienceColumns({ audience, tierId, price });
  if (!access.ok) return access;

  const columns: TablesUpdate<"videos"> = { title, ...changes, ...timing.value, ...access.value };
  const hides =
    visibility !== "Private" && (columns.visibility === "Private" || columns.publish_at);
  if (hides && !despiteBuyers) {
    const remedy = schedule ? "Tick this box to go on." : "Send despiteBuyers=true to go on.";
    const spared = await spareBuyers(db, [id], remedy);
    if (!spared.ok) return { ...spared, field: "despiteBuyers" };
  }
  const sizes = thumbnail && (await drawThumbnail(thumbnail));
  if (sizes && !sizes.ok) return sizes;

  const update = db.from("videos").update(columns).eq("id", id);
  const updated = await attempt(update.select("access_key").maybeSingle());
  if (!updated.ok) return { ...updated, field: updated.status === 400 ? "publishAt" : undefined };
  if (!updated.value) return refuse(404, NOT_FOUND);
  if (sizes) await replaceThumbnail({ id, accessKey: updated.value.access_key }, sizes.value);

  // Going Private or paid moves the files. That is usually quick, and spares the next page dying addresses.
  const video = await askUntil(
    () => findVideo(db, id),
    (video) => !video?.filesAreMoving,
    PATIENCE_SECONDS,
  );
  return video ? ok(video) : refuse(404, NOT_FOUND);
}
