import { createClient } from "@supabase/supabase-js";
import postgres from "postgres";
import { withBrowser } from "#tests/support/billing.ts";
import { makeClip } from "#tests/support/clips.ts";
import { site, type Fields, type User } from "#tests/support/site.ts";

/** Every stored byte is committed, so the videos are as small as they can be. */
export const CLIP = { seconds: 2, width: 128, height: 72, frameRate: 10, sound: false };

export const sql = postgres(process.env.DATABASE_URL, { max: 1, idle_timeout: 1 });

export async function makePerson(fullName: string) {
  const person = await withBrowser(await site.makeUser(fullName));
  const { SUPABASE_URL, SUPABASE_PUBLISHABLE_KEY } = process.env;
  const db = createClient(SUPABASE_URL, SUPABASE_PUBLISHABLE_KEY, {
    accessToken: async () => (await site.expectOk("GET /supabase-token", person)).token,
  });
  const call = async (name: string, input: object) =>
    (await db.rpc(name, input).throwOnError()).data;
  return { ...person, call };
}

export async function makeVideo(creator: User, fields: Fields): Promise<string> {
  return (await site.makeVideo(creator, fields, await makeClip(CLIP)))._id;
}

export const watchPage = (id: string) => `/content?id=${id}`;
