// Streams that are live in the database alone, for tests that need no picture.
import { randomUUID } from "node:crypto";
import { seedVideo, sql } from "./database.ts";
import type { User } from "./site.ts";

export const SEEDED_KEY = "seeded_key";

/** The id of a Public stream that has not started. It is removed when the test file ends. */
export async function seedWaitingStream(creator: User, columns: object = {}) {
  const id = await seedVideo(creator, {
    // Last among equals, so that it pushes no other test's stream off Home.
    id: `00000000${randomUUID().slice(8)}`,
    status: "streaming",
    is_stream: true,
    duration_seconds: null,
    published_at: null,
    ...columns,
  });
  await sql`
    insert into streams (video_id, creator_id, key_hash) values (${id}, ${creator.id}, private.hash(${SEEDED_KEY}))`;
  return id;
}

/** Its bytes are dated ahead, so it stays live with no encoder. */
export async function seedStream(creator: User, columns: object = {}) {
  const id = await seedWaitingStream(creator, columns);
  await sql`update streams set started_at = now(), seen_at = now() + interval '1 hour' where video_id = ${id}`;
  return id;
}

export async function seedLine(author: User, stream: string, body = "Hi"): Promise<string> {
  const [{ id }] = await sql`
    insert into stream_lines (video_id, author_id, body) values (${stream}, ${author.id}, ${body}) returning id`;
  return id;
}
