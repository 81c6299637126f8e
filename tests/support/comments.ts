import { supabaseAs, type SeededUser } from "./database.ts";

/** Gives the new comment's id. */
export async function comment(
  author: SeededUser,
  videoId: string,
  body = "Hello",
  replyTo?: string,
) {
  const { data } = await (
    await supabaseAs(author)
  )
    .rpc("post_comment", { video_id: videoId, body, reply_to_id: replyTo })
    .throwOnError();
  return data.id as string;
}
