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
  memberships: {
    id: string;
    isMine: boolean;
    tier: string | null;
    price: number;
    currency: string;
    /** Null for one that is overdue, and so ends at once. */
    endsAt: string | null;
  }[];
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
