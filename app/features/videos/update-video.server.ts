import { done, ok, refuse, type Result } from "#app/lib/result.ts";
import { askUntil } from "#app/lib/wait.ts";
import type { TablesUpdate } from "#app/platform/database.types.ts";
import { attempt } from "#app/platform/queries.server.ts";
import type { Db } from "#app/platform/supabase.server.ts";
import { audienceColumns } from "./audience.server.ts";
import { findVideo } from "./queries.server.ts";
import { scheduleColumns } from "./schedule.server.ts";
import type { VideoChanges } from "./schema.ts";
import { findStakes, spare, spareBuyers } from "./stakes.server.ts";
import { drawThumbnail, replaceThumbnail } from "./thumbnails.server.ts";
import { NOT_FOUND, type Video } from "./video.ts";

const PATIENCE_SECONDS = 5;

type Columns = TablesUpdate<"videos">;

const FOR_BUYERS_ALONE: Columns = {
  visibility: "Unlisted",
  audience: "buyers",
  tier_id: null,
  price: null,
};

function accessColumns({
  schedule,
  visibility,
  audience,
  tierId,
  price,
}: VideoChanges): Result<Columns> {
  const timing = schedule ? scheduleColumns(schedule, visibility) : ok({});
  if (!timing.ok) return timing;
  const paying = audienceColumns({ audience, tierId, price });
  return paying.ok ? ok({ visibility, ...timing.value, ...paying.value }) : paying;
}

/** Refuses a change that takes the video from someone who paid. Only the form asks about members. */
async function sparePayers(db: Db, id: string, access: Columns, isForm: boolean): Promise<Result> {
  const hides = access.visibility === "Private" || Boolean(access.publish_at);
  if (!isForm) return hides ? spareBuyers(db, id) : done;

  const narrows = access.audience !== undefined && access.audience !== "everyone";
  if (!hides && !narrows) return done;
  const stakes = await findStakes(db, [id], (!hides && access.tier_id) || undefined);
  // A buyer keeps a video whatever its audience.
  return spare(hides ? stakes : { ...stakes, buyers: 0 }, "Choose one, and save again.");
}

/** Changes all of it or nothing: a refused thumbnail leaves the video as it was. */
export async function updateVideo(
  db: Db,
  old: Video,
  changes: VideoChanges,
): Promise<Result<Video>> {
  const { id } = old;
  const { title = old.title, description, paidDescription, thumbnail, schedule } = changes;

  const access = changes.stopSelling ? ok(FOR_BUYERS_ALONE) : accessColumns(changes);
  if (!access.ok) return access;
  if (changes.stopSelling && old.visibility === "Private") {
    return refuse(409, "A Private video is not on sale.");
  } else if (!changes.despiteBuyers && !changes.stopSelling) {
    const spared = await sparePayers(db, id, access.value, schedule !== undefined);
    if (!spared.ok) return { ...spared, field: "despiteBuyers" };
  }
  const columns: Columns = { title, description, ...access.value };

  const sizes = thumbnail && (await drawThumbnail(thumbnail));
  if (sizes && !sizes.ok) return sizes;

  const update = db.from("videos").update(columns).eq("id", id);
  const updated = await attempt(update.select("access_key").maybeSingle());
  if (!updated.ok) return { ...updated, field: updated.status === 400 ? "publishAt" : undefined };
  if (!updated.value) return refuse(404, NOT_FOUND);
  if (paidDescription !== undefined && paidDescription !== (old.paidDescription ?? "")) {
    const saved = await attempt(
      db.rpc("set_paid_description", { video: id, body: paidDescription }),
    );
    if (!saved.ok) return saved;
  }
  if (sizes) await replaceThumbnail({ id, accessKey: updated.value.access_key }, sizes.value);

  // Going Private or paid moves the files. That is usually quick, and spares the next page dying addresses.
  const video = await askUntil(
    () => findVideo(db, id),
    (video) => !video?.filesAreMoving,
    PATIENCE_SECONDS,
  );
  return video ? ok(video) : refuse(404, NOT_FOUND);
}
