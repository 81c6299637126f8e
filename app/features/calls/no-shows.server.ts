import { z } from "zod";
import { personRow } from "#app/features/auth/person.server.ts";
import { pageArguments, toPage, type Page, type PageRequest } from "#app/lib/paging.ts";
import type { Result } from "#app/lib/result.ts";
import { attempt, run, timestamp } from "#app/platform/queries.server.ts";
import type { Db } from "#app/platform/supabase.server.ts";
import { paymentRow } from "./queries.server.ts";
import type { decisionSchema } from "./schema.ts";

export function reportNoShow(db: Db, id: string, statement = ""): Promise<Result<unknown>> {
  return attempt(db.rpc("report_no_show", { call_id: id, statement }));
}

export function acceptNoShow(db: Db, id: string): Promise<Result<unknown>> {
  return attempt(db.rpc("accept_no_show", { call_id: id }));
}

export function contestNoShow(db: Db, id: string, statement: string): Promise<Result<unknown>> {
  return attempt(db.rpc("contest_no_show", { call_id: id, statement }));
}

/** Parses `list_contested_calls`. */
const contestedRow = z.object({
  id: z.string(),
  /** When it was contested. */
  createdAt: timestamp,
  dueAt: timestamp,
  reportedAt: timestamp,
  startsAt: timestamp,
  endsAt: timestamp,
  payment: paymentRow,
  fan: personRow.nullable(),
  fanStatement: z.string(),
  creator: personRow.nullable(),
  creatorStatement: z.string(),
});

export type ContestedCall = z.infer<typeof contestedRow>;

export async function listContestedCalls(db: Db, page: PageRequest): Promise<Page<ContestedCall>> {
  const rows = await run(db.rpc("list_contested_calls", pageArguments(page)));
  return toPage(contestedRow.array().parse(rows), page);
}

export function decideNoShow(
  db: Db,
  { callId, verdict, reason }: z.infer<typeof decisionSchema>,
): Promise<Result<unknown>> {
  const refunds = verdict === "refund";
  return attempt(db.rpc("decide_no_show", { call_id: callId, refunds, reason }));
}
