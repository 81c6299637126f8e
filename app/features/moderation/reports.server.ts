import { z } from "zod";
import { pageArguments, toPage, type Page, type PageRequest } from "#app/lib/paging.ts";
import type { Result } from "#app/lib/result.ts";
import { attempt, run } from "#app/platform/queries.server.ts";
import type { Db } from "#app/platform/supabase.server.ts";
import { ownReportRow, type Subject } from "./reporting.server.ts";
import type { upholdSchema } from "./schema.ts";
import { standingRow } from "./standings.server.ts";

const reportRow = ownReportRow.extend({
  subjectId: z.string(),
  /** Null unless it can still be watched. */
  videoId: z.string().nullable(),
  /** Null once their account is deleted. */
  person: standingRow.nullable(),
  reporter: z.string().nullable(),
  /** The moderator who is reading made it, and must leave it to another. */
  isOwn: z.boolean(),
  /** It holds a deleted account's verified address, which the decision can bar. */
  hasAddress: z.boolean(),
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

export function upholdReport(
  db: Db,
  { reportId, reason, barsAddress }: z.infer<typeof upholdSchema>,
): Promise<Result> {
  return attempt(
    db.rpc("uphold_report", { report_id: reportId, reason, bars_address: barsAddress }),
  );
}

export function takeDownUnreported(db: Db, { kind, id }: Subject, reason: string): Promise<Result> {
  return attempt(db.rpc("take_down_unreported", { kind, subject: id, reason }));
}

export function restoreVideo(db: Db, videoId: string): Promise<Result> {
  return attempt(db.rpc("restore_video", { video: videoId }));
}

export function stopStream(db: Db, videoId: string, reason: string): Promise<Result> {
  return attempt(db.rpc("stop_stream", { video: videoId, reason }));
}
