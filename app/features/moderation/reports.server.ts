import { z } from "zod";
import { pageArguments, toPage, type Page, type PageRequest } from "#app/lib/paging.ts";
import type { Result } from "#app/lib/result.ts";
import { attempt, run, timestamp } from "#app/platform/queries.server.ts";
import type { Db } from "#app/platform/supabase.server.ts";
import { KINDS } from "./report.ts";
import { reportSchema } from "./schema.ts";
import { standingRow } from "./standings.server.ts";

const reportRow = z.object({
  id: z.string(),
  kind: z.enum(KINDS),
  subjectId: z.string(),
  /** Null unless it can still be watched. */
  videoId: z.string().nullable(),
  excerpt: z.string(),
  reason: reportSchema.shape.reason,
  note: z.string(),
  outcome: z.enum(["taken down", "dismissed"]).nullable(),
  createdAt: timestamp,
  person: standingRow,
  reporter: z.string().nullable(),
});

export type Report = z.infer<typeof reportRow>;

export async function listReports(
  db: Db,
  isOpen: boolean,
  page: PageRequest,
): Promise<Page<Report>> {
  const rows = await run(db.rpc("list_reports", { is_open: isOpen, ...pageArguments(page) }));
  return toPage(reportRow.array().parse(rows), page);
}

export function dismissReport(db: Db, reportId: string): Promise<Result> {
  return attempt(db.rpc("dismiss_report", { report_id: reportId }));
}

export function takeDown(db: Db, reportId: string, reason: string): Promise<Result> {
  return attempt(db.rpc("take_down", { report_id: reportId, reason }));
}

export function restoreVideo(db: Db, videoId: string): Promise<Result> {
  return attempt(db.rpc("restore_video", { video: videoId }));
}

export function stopStream(db: Db, videoId: string, reason: string): Promise<Result> {
  return attempt(db.rpc("stop_stream", { video: videoId, reason }));
}
