import { z } from "zod";
import { personRow } from "#app/features/auth/person.server.ts";
import { isUuid } from "#app/lib/ids.ts";
import { pageArguments, toPage, type Page, type PageRequest } from "#app/lib/paging.ts";
import { done, type Result } from "#app/lib/result.ts";
import { attempt, run, timestamp } from "#app/platform/queries.server.ts";
import type { Db } from "#app/platform/supabase.server.ts";
import type { Membership } from "./billing.ts";
import { LOSSES } from "./losses.ts";
import { tierRow } from "./tiers.server.ts";

/** Parses `private.membership_json`. */
export const membershipRow = z.object({
  id: z.string(),
  fan: personRow.nullable(),
  creator: personRow.nullable(),
  status: z.enum(["active", "ending", "overdue", "expired"]),
  tier: tierRow.nullable(),
  nextTier: tierRow.nullable(),

  price: z.number(),
  currency: z.string(),
  addsTax: z.boolean(),
  periodStart: timestamp,
  periodEnd: timestamp,
  heldTiers: tierRow.array(),
  heldUntil: timestamp.nullable(),
  lostBecause: z.enum(LOSSES).nullable(),
  isLive: z.boolean(),
  isGift: z.boolean(),
  hasFreeMonth: z.boolean(),
  sharesEmail: z.boolean(),
  createdAt: timestamp,
});

const memberRow = membershipRow.extend({ email: z.string().nullable() });

export type Member = Membership & { email: string | null };

/** The viewer's own, those that are running first. */
export async function listMemberships(db: Db, creatorId?: string): Promise<Membership[]> {
  return membershipRow.array().parse(await run(db.rpc("list_memberships", { creator: creatorId })));
}

export async function findMembership(db: Db, id: string | undefined): Promise<Membership | null> {
  if (!isUuid(id)) return null;
  return membershipRow.nullable().parse(await run(db.rpc("get_membership", { membership: id })));
}

/** Those who are or were members of the viewer's, newest first. */
export async function listMembers(db: Db, page: PageRequest): Promise<Page<Member>> {
  const rows = await run(db.rpc("list_members", pageArguments(page)));
  return toPage(memberRow.array().parse(rows), page);
}

export async function shareEmail(
  db: Db,
  { creator }: Membership,
  isOn: boolean,
): Promise<Result<unknown>> {
  return creator ? attempt(db.rpc("share_email", { creator: creator.id, is_on: isOn })) : done;
}
