import type { Wordings } from "#app/features/notifications/notification.ts";

export const ACCOUNT = {
  passwordRemoved: () => ({
    text: "Your password was removed when you signed in with Google, because it was set before your address was verified. Every other device was signed out.",
    detail:
      "You can set a new password in Settings. If someone else made this account, check its profile, content and payout details.",
    path: "/dashboard/settings",
  }),
} satisfies Wordings;
