import { z } from "zod";
import { isUuid } from "#app/lib/ids.ts";
import { parsePrice } from "#app/lib/money.ts";
import { done, refuse, type Result } from "#app/lib/result.ts";
import type { TablesUpdate } from "#app/platform/database.types.ts";
import { attempt, run } from "#app/platform/queries.server.ts";
import { settings } from "#app/platform/settings.server.ts";
import type { Db } from "#app/platform/supabase.server.ts";
import type { Tier } from "./billing.ts";
import { linesOf, type tierSchema } from "./schema.ts";

export const NO_TIER = "Tier not found";

/** Parses `private.tier_json`. */
export const tierRow = z.object({
  id: z.string(),
  name: z.string(),
  price: z.number(),
  features: z.string().transform(linesOf),
  rank: z.number(),
  isArchived: z.boolean(),
});

const shopRow = z.object({
  /** Why they may not sell, if they may not. */
  bar: z.string().nullable(),
  seller: z
    .object({ stripeId: z.string(), isReady: z.boolean(), chatsNeedMembership: z.boolean() })
    .nullable(),
  tiers: tierRow.extend({ memberCount: z.number() }).array(),
});

export type Shop = z.infer<typeof shopRow>;

export async function findShop(db: Db): Promise<Shop> {
  return shopRow.parse(await run(db.rpc("get_shop")));
}

/** Lowest first. None if the creator cannot be paid. */
export async function listTiersOnSale(db: Db, creatorId: string): Promise<Tier[]> {
  return tierRow.array().parse(await run(db.rpc("list_tiers_on_sale", { creator: creatorId })));
}

function columnsOf({ name, price, features = "" }: z.infer<typeof tierSchema>) {
  const amount = parsePrice(price, settings().STRIPE_CURRENCY);
  if (!amount.ok) return amount;
  return {
    ...amount,
    value: { name, price: amount.value, features: linesOf(features).join("\n") },
  };
}

/** The database's only 400 here is for a price out of order. */
function blamingPrice<Value>(result: Result<Value>): Result<Value> {
  return !result.ok && result.status === 400 ? { ...result, field: "price" } : result;
}

export async function addTier(db: Db, tier: z.infer<typeof tierSchema>): Promise<Result<unknown>> {
  const columns = columnsOf(tier);
  return columns.ok ? blamingPrice(await attempt(db.from("tiers").insert(columns.value))) : columns;
}

async function update(db: Db, id: string | undefined, changes: TablesUpdate<"tiers">) {
  if (!isUuid(id)) return refuse(404, NO_TIER);
  const updated = await attempt(db.from("tiers").update(changes).eq("id", id).select("id"));
  if (!updated.ok) return blamingPrice(updated);
  return updated.value.length > 0 ? done : refuse(404, NO_TIER);
}

export async function editTier(
  db: Db,
  id: string | undefined,
  tier: z.infer<typeof tierSchema>,
): Promise<Result<unknown>> {
  const columns = columnsOf(tier);
  return columns.ok ? update(db, id, columns.value) : columns;
}

export function archiveTier(db: Db, id: string | undefined): Promise<Result<unknown>> {
  return update(db, id, { is_archived: true });
}

export function setChatRule(db: Db, creatorId: string, isOn: boolean): Promise<Result<unknown>> {
  return attempt(
    db.from("sellers").update({ chats_need_membership: isOn }).eq("profile_id", creatorId),
  );
}
