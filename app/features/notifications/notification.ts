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

/** The broadcasts after which the bell's count is out of date. */
export const NOTIFICATION_EVENTS = ["receiveNotification", "notificationsRead"];

/** A group of like events, told by its newest. */
export interface Events {
  count: number;
  video: { id: string; title: string } | null;
  commentId: string | null;
  /** Its own copy of what it is about, for news that outlasts its subject. */
  facts: unknown;
  /** Up to three, newest first. */
  people: Person[];
}

export interface Wording {
  text: string;
  path: string;
  /** Someone's own words, to go under the text: a comment, or a moderator's reason. */
  detail?: string | null;
  isGoodNews?: boolean;
}

/** How each of some kinds is put in words, which serve the page and the email alike. */
export type Wordings = Record<string, (events: Events) => Wording>;

export interface Notification extends Wording {
  id: string;
  createdAt: string;
  isNew: boolean;
  people: Person[];
}
