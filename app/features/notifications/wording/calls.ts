import { z } from "zod";
import type { Events, Wording, Wordings } from "#app/features/notifications/notification.ts";
import { formatMoney } from "#app/lib/money.ts";
import { isTimeZone } from "#app/lib/zones.ts";
import { namesOf } from "./phrases.ts";

function ofCalls({ count, people }: Events, one: string, several: string): Wording {
  const withWhom = people.length > 0 ? ` with ${namesOf(people)}` : "";
  return {
    text: count === 1 ? `Your call${withWhom} ${one}` : `Your calls${withWhom} ${several}`,
    path: "/dashboard/calls",
  };
}

/** Parses what `private.notify_of_claim` keeps. */
const claimFacts = z.object({
  callId: z.string(),
  isHost: z.boolean(),
  timeZone: z.string().refine(isTimeZone).catch("UTC"),
  title: z.string(),
  amount: z.number(),
  currency: z.string(),
  dueAt: z.string(),
  outcome: z
    .enum(["accepted", "uncontested", "upheld", "undecided", "repaid", "rejected"])
    .nullable(),
  reason: z.string().nullable(),
});

type Claim = z.infer<typeof claimFacts> & { money: string; deadline: string };

function ofClaim({ facts }: Events, word: (claim: Claim) => string): Wording {
  const claim = claimFacts.parse(facts);
  const deadline = new Date(claim.dueAt).toLocaleString("en", {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
    timeZone: claim.timeZone,
  });
  return {
    text: word({ ...claim, deadline, money: formatMoney(claim.amount, claim.currency) }),
    path: `/dashboard/calls/${claim.callId}`,
    detail: claim.reason,
  };
}

function reported({ title, money, deadline }: Claim): string {
  return `Your ${title} was reported as a no-show. The fan gets ${money} back unless you contest it by ${deadline}.`;
}

function contested({ title, deadline }: Claim): string {
  return `The creator contests that they missed your ${title}. A moderator will decide by ${deadline}, or else you are refunded.`;
}

function settled({ title, money, outcome, isHost }: Claim): string {
  const noShow = `The no-show reported for your ${title}`;
  const refund = `${money} goes back to ${isHost ? "the fan" : "you"}.`;
  switch (outcome) {
    case "accepted":
      return `${noShow} was accepted. ${refund}`;
    case "uncontested":
      return `${noShow} was not contested. ${refund}`;
    case "upheld":
      return `${noShow} was upheld by a moderator. ${refund}`;
    case "undecided":
      return `${noShow} was not decided in time. ${refund}`;
    case "rejected":
      return `${noShow} was not upheld by a moderator. The ${money} is not refunded.`;
    default:
      return `${noShow} is closed, since its payment goes back anyway.`;
  }
}

export const CALLS = {
  callBooked: (events) => ofCalls(events, "is booked", "are booked"),
  callMoved: (events) => ofCalls(events, "has been moved", "have been moved"),
  callLinkChanged: (events) => ofCalls(events, "has a new link", "have new links"),
  callCancelled: (events) => ofCalls(events, "is cancelled", "are cancelled"),
  callReminder: (events) => ofCalls(events, "starts within an hour", "start within an hour"),
  // It has facts only if there is money to claim.
  callNoShow: (events) =>
    events.facts
      ? ofClaim(events, reported)
      : ofCalls(events, "was reported as a no-show", "were reported as no-shows"),
  callContested: (events) => ofClaim(events, contested),
  callClaimSettled: (events) => ofClaim(events, settled),
  callToJudge: ({ count }) => ({
    text: `${count === 1 ? "A no-show was" : `${count} no-shows were`} contested, for a moderator to decide`,
    path: "/moderation/calls",
  }),
} satisfies Wordings;
