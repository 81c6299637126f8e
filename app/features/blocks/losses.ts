import type { Membership } from "#app/features/billing/billing.ts";

interface Money {
  amount: number;
  currency: string;
}

/** What blocking someone would end. `isMine` marks those in which the viewer is the fan. */
export interface Losses {
  /** The viewer has blocked them already. */
  isBlocked: boolean;
  /** Their comments on the viewer's videos. */
  commentCount: number;
  /** Their lines in the chats of the viewer's streams, which a block deletes. */
  lineCount: number;
  /** The newest few of those that the viewer has not reported. */
  unreportedLines: { id: string; body: string }[];
  memberships: (Membership & { isMine: boolean })[];
  calls: {
    id: string;
    isMine: boolean;
    startsAt: string;
    paid: Money | null;
    isRefunded: boolean;
  }[];
}

export function countUnrefunded({ calls }: Losses): number {
  return calls.filter(({ paid, isRefunded }) => paid && !isRefunded).length;
}
