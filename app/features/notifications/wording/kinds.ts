import type { Events, Wording } from "#app/features/notifications/notification.ts";
import type { Enums } from "#app/platform/database.types.ts";
import { ACCOUNT } from "./account.ts";
import { ACTIVITY } from "./activity.ts";
import { CALLS } from "./calls.ts";
import { MODERATION } from "./moderation.ts";
import { MONEY } from "./money.ts";

type Kind = Enums<"notification_kind">;

/** Its type makes a kind that has no words an error. */
export const WORDINGS: Record<Kind, (events: Events) => Wording> = {
  ...ACCOUNT,
  ...ACTIVITY,
  ...CALLS,
  ...MODERATION,
  ...MONEY,
};

export const KINDS = Object.keys(WORDINGS) as Kind[];
