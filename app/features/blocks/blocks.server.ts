import { z } from "zod";
import { personRow, type Person } from "#app/features/auth/person.server.ts";
import { toggleSchema } from "#app/lib/fields.ts";
import { pageArguments, toPageBy, type Page, type PageRequest } from "#app/lib/paging.ts";
import { stayOnPage, submitForm } from "#app/platform/forms.server.ts";
import { attempt, run, timestamp } from "#app/platform/queries.server.ts";
import type { Db } from "#app/platform/supabase.server.ts";

const blockSchema = toggleSchema.extend({ personId: z.guid({ error: "User not found" }) });
const blockedRow = personRow.and(z.object({ blockedAt: timestamp }));

/** The action of every page that has a `BlockButton`. */
export function blockAction(
  db: Db,
  form: FormData,
  request: Request,
): ReturnType<typeof submitForm> {
  return submitForm(form, blockSchema, {
    perform: ({ personId, turn }) =>
      attempt(db.rpc("set_block", { person: personId, is_on: turn })),
    respond: () => stayOnPage(request),
  });
}

export async function listBlocked(db: Db, page: PageRequest): Promise<Page<Person>> {
  const rows = blockedRow.array().parse(await run(db.rpc("list_blocked", pageArguments(page))));
  return toPageBy(({ blockedAt }) => blockedAt, rows, page);
}

/** Whether the viewer has blocked them. Nobody can read a block of themselves. */
export async function isBlocking(db: Db, personId: string): Promise<boolean> {
  const rows = await run(db.from("blocks").select("blocked_id").eq("blocked_id", personId));
  return rows.length > 0;
}
