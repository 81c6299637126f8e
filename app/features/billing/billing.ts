import type { Person } from "#app/features/auth/person.server.ts";
import { PRICE } from "#app/lib/money.ts";

export const MAX_TIERS = 5;
export const NO_MEMBERSHIP = "Membership not found";

export interface Tier {
  id: string;
  name: string;
  price: number;
  features: string[];
  /** A higher tier has all that a lower one has. */
  rank: number;
  isArchived: boolean;
}

export interface Membership {
  id: string;
  /** Either side is null once its account is deleted, and the tiers go with the creator. */
  fan: Person | null;
  creator: Person | null;
  status: "active" | "ending" | "overdue" | "expired";
  /** What is held today, or was held last. */
  tier: Tier | null;
  /** What the next renewal is for, at `price`. */
  nextTier: Tier | null;
  price: number;
  currency: string;
  periodStart: string;
  periodEnd: string;
  /** All that was paid for this month, lowest first, at the prices that were paid. */
  heldTiers: Tier[];
  /** When access ends unless more is paid. Null if it has ended. */
  heldUntil: string | null;
  /** Whether Stripe still has it running, so that it can be changed or resumed. */
  isLive: boolean;
  isGift: boolean;
  hasFreeMonth: boolean;
  sharesEmail: boolean;
  createdAt: string;
}

export interface Payment {
  id: string;
  fan: Person | null;
  creator: Person | null;
  kind: "Membership" | "Video" | "Call";
  /** While the viewer can watch it. */
  videoId: string | null;
  title: string;
  currency: string;
  amount: number;
  tax: number;
  refunded: number;
  dispute: "open" | "lost" | null;
  /** It is being refunded, or has been, on nobody's click. */
  isUnwanted: boolean;
  receiptUrl: string | null;
  createdAt: string;
}

const STATUS_LABELS: Record<Membership["status"], string> = {
  active: "Active",
  ending: "Cancelled",
  overdue: "Payment failed",
  expired: "Expired",
};

export function statusOf({ status, isGift }: Membership): string {
  return isGift && status === "ending" ? "Free month" : STATUS_LABELS[status];
}

export const SHOP_PATH = "/dashboard/memberships";
export const MEMBERS_PATH = "/dashboard/members";
export const EARNINGS_PATH = "/dashboard/earnings";
export const HISTORY_PATH = "/dashboard/purchase-history";
export const planPath = (id: string): string => `/subscriptions/${id}`;

const DAY_MS = 86_400_000;

/** What it costs to have a higher tier from now, by the days that are left. Null for a change that waits for the renewal. */
export function upgradeCost(membership: Membership, wanted: Tier, now = Date.now()): number | null {
  const held = membership.heldTiers.at(-1);
  const [start, end] = [Date.parse(membership.periodStart), Date.parse(membership.periodEnd)];
  if (!held || wanted.rank <= held.rank || wanted.price <= held.price || end <= now) return null;

  const share = Math.min(1, Math.ceil((end - now) / DAY_MS) / Math.round((end - start) / DAY_MS));
  return Math.max(PRICE.min, Math.round((wanted.price - held.price) * share));
}

/** What a membership can move to, lowest first. A tier that is held keeps its price, archived or not. */
export function choicesOf({ heldTiers }: Membership, onSale: Tier[]): Tier[] {
  const byId = new Map([...onSale, ...heldTiers].map((tier) => [tier.id, tier]));
  return [...byId.values()].sort((one, other) => one.rank - other.rank);
}

export const isRefundable = ({ amount, refunded, dispute }: Payment): boolean =>
  refunded < amount && !dispute;
