import type { Task } from "graphile-worker";
import { z } from "zod";
import type { MediaFolder } from "#app/features/videos/files.server.ts";
import type { Tables } from "#app/platform/database.types.ts";
import { adminDb } from "#app/platform/supabase.server.ts";
import { database } from "#worker/database.ts";
import type { Plan } from "#worker/media/plan.ts";
import type { Work } from "#worker/media/work.ts";
import { withJobFolder } from "#worker/scratch.ts";
import { runPatiently } from "./patience.ts";

const REPORT_EVERY_MS = 1000;

export const videoPayload = z.object({ videoId: z.guid() });
const trackIndexes = z.number().array();
const fileDetails = z.object({ sound: trackIndexes.optional() }).nullable();

export interface VideoToProcess extends MediaFolder {
  status: Tables<"videos">["status"];
  originalPath: string;
  plan: Plan | null;
  /** Indexes of the original's sound tracks. Null unless the creator has chosen. */
  chosenSound: number[] | null;
  files: StoredFile[];
}

interface StoredFile extends Pick<Tables<"video_files">, "kind" | "width" | "height" | "path"> {
  /** The tracks that a rendition's sound is made of. */
  sound: number[] | undefined;
}

export interface VideoWork extends Required<Omit<Work, "watch">> {
  isLastAttempt: boolean;
}

export async function findVideoToProcess(id: string): Promise<VideoToProcess | null> {
  const columns =
    "status, access_key, originals(path, plan, chosen_sound), video_files(kind, width, height, path, details)";
  const row = await runPatiently(() =>
    adminDb().from("videos").select(columns).eq("id", id).maybeSingle(),
  );
  if (!row?.originals) return null;
  return {
    id,
    accessKey: row.access_key,
    status: row.status,
    originalPath: row.originals.path,
    // Written by `makePlayable`, and by nobody else.
    plan: row.originals.plan as Plan | null,
    chosenSound: trackIndexes.nullable().parse(row.originals.chosen_sound),
    files: row.video_files
      .map(({ details, ...file }) => ({ ...file, sound: fileDetails.parse(details)?.sound }))
      .sort((a, b) => a.width * a.height - b.width * b.height),
  };
}

/** False if the video is gone. A report of nothing, or that comes after its step has ended, changes nothing. */
async function reportProgress(
  { id, status }: VideoToProcess,
  progress: number | null,
): Promise<boolean> {
  const found = await database()`
    with reported as (
      update public.videos set progress = ${progress}
      where id = ${id} and progress <> ${progress}::real
        and status = ${status} and (status = 'processing' or pending_renditions > 0)
    )
    select from public.videos where id = ${id}`;
  return found.count > 0;
}

/**
 * A job that runs ffmpeg on a video. It gets a scratch folder, has its progress shown to the
 * creator, and is stopped if the video is deleted or the worker is stopped meanwhile.
 */
export function videoJob(process: (video: VideoToProcess, work: VideoWork) => Promise<void>): Task {
  return async (payload, { job, abortSignal, addJob }) => {
    const { videoId } = videoPayload.parse(payload);
    // This run, or a killed one, may have stored something after the deletion's own purge.
    const purge = async () => void (await addJob("purge_files", { videoId }));
    const video = await findVideoToProcess(videoId);
    if (!video) return purge();

    const deleted = new AbortController();
    let progress: number | null = null;
    const reporting = setTimeout(() => void report(), REPORT_EVERY_MS);
    const report = async (): Promise<void> => {
      // The encode goes on through an outage, which the heartbeat logs.
      if (!(await reportProgress(video, progress).catch(() => true))) deleted.abort();
      // Only now, so that reports do not pile up behind a slow one. A cleared timer stays so.
      reporting.refresh();
    };

    try {
      await withJobFolder((folder) =>
        process(video, {
          folder,
          signal: AbortSignal.any([abortSignal, deleted.signal]),
          onProgress: (fraction) => (progress = fraction),
          isLastAttempt: job.attempts >= job.max_attempts,
        }),
      );
    } catch (fault) {
      if (abortSignal.aborted) {
        // A fresh job, since a failure would use up an attempt and make the next worker wait.
        const spec = { jobKey: job.key ?? undefined, maxAttempts: job.max_attempts };
        await addJob(job.task_identifier, payload, spec);
      } else if (await findVideoToProcess(videoId)) {
        throw fault;
      } else {
        await purge();
      }
    } finally {
      clearTimeout(reporting);
    }
  };
}
