import type { Wordings } from "#app/features/notifications/notification.ts";
import { namesOf, titleOf } from "./phrases.ts";

export const MONEY = {
  newMember: ({ people }) => ({
    text: `${namesOf(people)} became ${people.length > 1 ? "members" : "a member"}`,
    path: "/dashboard/members",
  }),
  purchase: (events) => ({
    text: `${namesOf(events.people)} ${events.count === 1 ? `bought ${titleOf(events)}` : `made ${events.count} purchases`}`,
    path: "/dashboard/earnings",
  }),
  paymentFailed: ({ people }) => ({
    text: `Your payment to ${namesOf(people)} failed. Update your card.`,
    path: "/subscriptions",
  }),
  freeMonth: ({ people }) => ({
    text: `${namesOf(people)} gave you a free month`,
    path: "/subscriptions",
  }),
  refund: ({ count }) => ({
    text: count === 1 ? "A payment of yours was refunded" : `You were sent ${count} refunds`,
    path: "/dashboard/purchase-history",
  }),
} satisfies Wordings;
