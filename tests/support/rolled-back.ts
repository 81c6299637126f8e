import type { Sql } from "postgres";
import { sql } from "./database.ts";

/** Runs in a transaction that is never committed, so that no other test or job sees its changes. */
export async function rolledBack(work: (db: Sql) => Promise<void>): Promise<void> {
  const db = await sql.reserve();
  try {
    await db`begin`;
    await work(db);
  } finally {
    await db`rollback`;
    db.release();
  }
}
