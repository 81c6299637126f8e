import type { Result } from "#app/lib/result.ts";
import { attempt } from "#app/platform/queries.server.ts";
import type { Db } from "#app/platform/supabase.server.ts";

/** A job makes the refund, if one is due. */
export function cancelCall(db: Db, id: string, expectsRefund: boolean): Promise<Result<unknown>> {
  return attempt(db.rpc("cancel_call", { call_id: id, expects_refund: expectsRefund }));
}

export function replaceLink(db: Db, id: string, link: string): Promise<Result<unknown>> {
  return attempt(db.rpc("replace_call_link", { call_id: id, new_link: link }));
}
