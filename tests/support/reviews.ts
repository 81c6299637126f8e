import { expect } from "vitest";
import { sql } from "./database.ts";
import type { User } from "./site.ts";

/** Has the worker review a creator's payments, as it does hourly, and waits until it has. */
export async function review({ id }: User) {
  const payload = sql.json({ profileId: id });
  await sql`select private.enqueue('review_payments', ${payload})`;
  await expect
    .poll(() => sql`select where private.is_enqueued('review_payments', ${payload})`)
    .toHaveLength(0);
}
