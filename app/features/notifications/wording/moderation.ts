import type { Wordings } from "#app/features/notifications/notification.ts";
import { ofOwnVideos } from "./phrases.ts";

export const MODERATION = {
  videoTakenDown: (events) =>
    ofOwnVideos(events, "was taken down by a moderator", "were taken down by a moderator"),
  approved: () => ({
    text: "A moderator approved you as a creator",
    path: "/dashboard/content",
    isGoodNews: true,
  }),
  approvalDeclined: () => ({
    text: "A moderator did not approve you as a creator",
    path: "/dashboard/content",
  }),
  approvalWithdrawn: () => ({
    text: "A moderator withdrew your approval to publish. Anything scheduled is called off.",
    path: "/dashboard/content",
  }),
} satisfies Wordings;
