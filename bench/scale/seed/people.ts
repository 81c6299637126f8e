import type { TransactionSql } from "postgres";
import { copyRows, idOf } from "./bulk.ts";
import type { Size } from "./size.ts";
import { personText } from "./texts.ts";

/** The same at every size. The smallest has few more creators than this. */
const FOLLOWED_BY_VIEWER = 300;
const FOLLOWED_BY_OTHERS = 4;

export const PEOPLE_TABLES = [
  "public.profiles",
  "public.accounts",
  "public.usernames",
  "public.follows",
  "private.people_index",
];

export async function seedPeople(sql: TransactionSql, size: Size, viewerId: string): Promise<void> {
  const columns = "id, firebase_uid, username, full_name, description, avatar_path";
  await copyRows(sql, `public.profiles (${columns})`, size.people, (number) => {
    const { username, fullName, about } = personText(number);
    const id = idOf("person", number);
    return [[id, id.slice(4), username, fullName, about, `avatars/${id}.webp`]];
  });
  await sql`
    insert into public.accounts (profile_id, email)
    select id, username || '@example.com' from public.profiles where id <> ${viewerId}`;
  await sql`
    insert into public.usernames (username, profile_id)
    select username, id from public.profiles where id <> ${viewerId}`;
  await sql`
    insert into private.people_index (profile_id, username, name, terms)
    select id, username, private.search_fold(full_name), private.person_terms(full_name, username)
    from public.profiles where id <> ${viewerId}`;

  // Everybody follows person 0.
  await sql`
    with pairs (follower, creator) as (
      select number, 0 from generate_series(0, ${size.people - 1}::int) number
      union
      select number, floor(${size.creators} * random() ^ 3)::int
      from generate_series(0, ${size.people - 1}::int) number, generate_series(1, ${FOLLOWED_BY_OTHERS}::int)
    )
    insert into public.follows (follower_id, creator_id)
    select pg_temp.id_of('person', follower), pg_temp.id_of('person', creator) from pairs
    where follower <> creator
    union all
    select ${viewerId}::uuid, pg_temp.id_of('person', step * ${size.creators}::int / ${FOLLOWED_BY_VIEWER}::int)
    from generate_series(0, ${FOLLOWED_BY_VIEWER - 1}::int) step`;
}
