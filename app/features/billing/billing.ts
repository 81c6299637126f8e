import type { Person } from "#app/features/auth/person.server.ts";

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
  periodEnd: string;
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
  isMembership: boolean;
  /** While the viewer can watch it. */
  videoId: string | null;
  title: string;
  currency: string;
  amount: number;
  tax: number;
  refunded: number;
  dispute: "open" | "lost" | null;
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

/** Such a change is charged for, and takes effect, at once. Any other waits for the renewal. */
export function isUpgrade({ tier: held, price }: Membership, wanted: Tier): boolean {
  return wanted.rank > (held?.rank ?? 0) && wanted.price > price;
}

export const isRefundable = ({ amount, refunded, dispute }: Payment): boolean =>
  refunded < amount && !dispute;
