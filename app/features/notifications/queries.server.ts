import { z } from "zod";
import { personRow } from "#app/features/auth/person.server.ts";
import { pageArguments, toPage, type Page, type PageRequest } from "#app/lib/paging.ts";
import { run, timestamp } from "#app/platform/queries.server.ts";
import type { Db } from "#app/platform/supabase.server.ts";
import type { Notification } from "./notification.ts";
import { KINDS, WORDINGS } from "./wording/kinds.ts";

/** Parses `private.notification_json`. */
const eventsRow = z.object({
  id: z.string(),
  kind: z.enum(KINDS),
  count: z.number(),
  createdAt: timestamp,
  isNew: z.boolean(),
  video: z.object({ id: z.string(), title: z.string() }).nullable(),
  commentId: z.string().nullable(),
  facts: z.unknown(),
  detail: z.string().nullable(),
  people: personRow.array(),
});

export const notificationRow = eventsRow.transform((events): Notification => {
  const { id, kind, createdAt, isNew, people, detail } = events;
  return { id, createdAt, isNew, people, detail, ...WORDINGS[kind](events) };
});

/** Gives them as they were, and marks them read. */
export async function openNotifications(db: Db, page: PageRequest): Promise<Page<Notification>> {
  const rows = await run(db.rpc("open_notifications", pageArguments(page)));
  return toPage(notificationRow.array().parse(rows), page);
}
