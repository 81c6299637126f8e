import type { Product } from "#bench/product.ts";

/** Stores what the two sides would have written in turn, and read. Sending it all is too slow. */
export async function fillChat({ sql }: Product, chatId: string, length: number): Promise<void> {
  await sql`
    insert into public.messages (chat_id, seq, sender_id, client_id, body, created_at)
    select id, seq, case when seq % 2 = 0 then user_id else influencer_id end, gen_random_uuid(),
      format('Message %s of %s', seq, ${length}::int), now() - (${length} - seq) * interval '1 minute'
    from public.chats, generate_series(1, ${length}::int) seq
    where id = ${chatId}`;
  await sql`update public.chats set last_seq = ${length} where id = ${chatId}`;
  await sql`
    update public.chat_members set active_at = now(), read_seq = ${length} where chat_id = ${chatId}`;
  // Or autovacuum would do it in the middle of the measurement.
  await sql`vacuum analyze public.messages`;
}
