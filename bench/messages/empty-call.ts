import { createClient } from "@supabase/supabase-js";
import { type Product, until } from "#bench/product.ts";

/** The yardstick: a SQL function that does nothing, which leaves only the cost of calling it. */
export async function installEmptyCall(product: Product, signal: AbortSignal): Promise<void> {
  const { sql, settings } = product;
  await sql`create or replace function public.do_nothing() returns void language sql as ''`;
  await sql`grant execute on function public.do_nothing to anon, authenticated`;

  // The REST stand-in reads the schema once. The launcher starts it again.
  process.kill(product.pidOf("rest"));
  const visitor = createClient(settings.SUPABASE_URL, settings.SUPABASE_PUBLISHABLE_KEY);
  await until(async () => !(await visitor.rpc("do_nothing")).error, signal);
}
