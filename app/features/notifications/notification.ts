import type { Person } from "#app/features/auth/person.server.ts";

/** Those that Settings can turn off. */
export const OPTIONAL_KINDS = [
  "comment",
  "reply",
  "mention",
  "follower",
  "newVideo",
  "live",
  "reminder",
  "videoReady",
  "videoFailed",
] as const;

export const KINDS = [
  ...OPTIONAL_KINDS,
  "videoTakenDown",
  "approved",
  "approvalDeclined",
  "approvalWithdrawn",
  "newMember",
  "purchase",
  "paymentFailed",
  "refund",
  "freeMonth",
  "callBooked",
  "callMoved",
  "callLinkChanged",
  "callCancelled",
  "callReminder",
  "callNoShow",
] as const;

export type Kind = (typeof KINDS)[number];

/** The broadcasts after which the bell's count is out of date. */
export const NOTIFICATION_EVENTS = ["receiveNotification", "notificationsRead"];

/** A group of like events, told by its newest. */
export interface Notification {
  id: string;
  kind: Kind;
  count: number;
  createdAt: string;
  isNew: boolean;
  video: { id: string; title: string } | null;
  commentId: string | null;
  /** The newest comment, or the cause of the failure or the takedown. */
  detail: string | null;
  /** Up to three, newest first. */
  people: Person[];
}
