import type { Person } from "#app/features/auth/person.server.ts";

export const CALLS_PATH = "/dashboard/calls";
export const AVAILABILITY_PATH = `${CALLS_PATH}/availability`;
export const NO_CALL = "Call not found";
/** As `report_no_show` has it. */
export const NO_SHOW_DAYS = 14;
export const callPath = (id: string): string => `${CALLS_PATH}/${id}`;

export const REFUND_RULE =
  "Cancel at least 24 hours ahead for a full refund, or move it until then. After that there is no refund. If the creator cancels, you are always refunded.";

/** A call as one of its two sides sees it. */
export interface Call {
  id: string;
  /** The viewer is the creator. */
  isHost: boolean;
  /** Null once their account is deleted. */
  other: Person | null;
  isCancelled: boolean;
  startsAt: string;
  endsAt: string;
  /** The viewer's. */
  timeZone: string;
  note: string;
  /** Only while it is confirmed. */
  link: string | null;
  payment: { amount: number; currency: string; isRefunded: boolean } | null;
  /** The fan could still move it, or cancel with a refund. */
  isFlexible: boolean;
  isNoShow: boolean;
  revision: number;
  changedAt: string;
}

export const titleOf = ({ other }: Call): string =>
  `Call with ${other?.fullName ?? "a deleted account"}`;

/** A week of free slots, on the clocks of one zone. */
export interface Week {
  timeZone: string;
  days: { label: string; slots: { start: string; label: string }[] }[];
  /** The `from` of the nearest weeks that have a slot. */
  earlier: string | null;
  later: string | null;
}
