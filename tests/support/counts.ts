import { vi } from "vitest";
import { sql } from "./database.ts";

/** Does at once what the worker does every few seconds. */
export const foldStats = () => sql`select private.fold_stats()`;

/** Adds views or likes to a video, as if they had come that many days ago. */
export async function addCounts(videoId: string, { views = 0, likes = 0, daysAgo = 0 }) {
  await sql`
    insert into private.stat_events (creator_id, video_id, views, likes, day)
    select creator_id, id, ${views}, ${likes}, (now() at time zone 'UTC')::date - ${daysAgo}::int
    from videos where id = ${videoId}`;
  // A fold leaves the events of a video that a job has locked for a later one.
  await vi.waitUntil(async () => {
    await foldStats();
    return (await sql`select from private.stat_events where video_id = ${videoId}`).length === 0;
  }, 30_000);
}

/** People who are only a row, for where there must be many. Gives their ids. */
export async function seedPeople(count: number): Promise<string[]> {
  const rows = await sql`
    insert into profiles (firebase_uid, username, full_name, created_at)
    select name, name, 'Seeded', '2001-01-01'
    from (select 's' || left(md5(random()::text), 20) as name from generate_series(1, ${count})) names
    returning id`;
  await sql`insert into accounts (profile_id) select unnest(${rows.map(({ id }) => id)}::uuid[])`;
  return rows.map(({ id }) => id);
}
