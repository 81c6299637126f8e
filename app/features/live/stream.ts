import type { Phase } from "#app/features/videos/video.ts";

export const MAX_LINE = 300;
export const SLOW_MODES = [0, 5, 15, 60, 300];
/** In a page's address, the cursor from which a reader without JavaScript reads the chat back. */
export const EARLIER = "chat";
export const STOPPED = "A moderator ended this stream";

/** An interrupted one may yet be playing, if it is only the worker that has stopped. */
export const isUnderWay = (phase: Phase): boolean => phase === "live" || phase === "interrupted";

/** One message in a stream's chat. */
export interface Line {
  id: string;
  clientId: string | null;
  body: string;
  /** In milliseconds. */
  sentAt: number;
  author: { id: string; username: string; fullName: string };
  isByMember: boolean;
}

export interface Lines {
  /** Oldest first. */
  lines: Line[];
  hasEarlier: boolean;
}

/** With its newest lines. */
export interface Chat extends Lines {
  topic: string;
  /** By the same clock as `sentAt`. */
  readAt: number;
  /** Whom the viewer has blocked. */
  blockedIds: string[];
  /** The deletions that the page has heard of. */
  deletedIds?: string[];
  /** For the plain form, so that posting it twice sends once. */
  clientId: string;
  /** The lines that the page's address asks for, in place of the newest. */
  past?: Lines;
}

/** What only its creator knows. */
export interface Health {
  startsZone: string | null;
  seconds: number | null;
  hasSound: boolean | null;
  /** The longest gap between two keyframes. */
  keyframeSeconds: number | null;
  bitsPerSecond: number | null;
  bytes: number;
  /** Why an encoder was last turned away. */
  refusal: { cause: string; at: string } | null;
  endedBecause: string | null;
  /** The narrower audience that the recording will go back to: a tier's members, or else buyers. */
  recordingFor: { tierName: string | null } | null;
}

/** A video, from when it is set up as a stream until its recording is stored. */
export interface Stream {
  /** The video's. */
  id: string;
  phase: Phase;
  startsAt: string | null;
  /** Its time has come, and it has not started. */
  isLate: boolean;
  /** Its creator's app is sending before its time. Only they are told, and only they get the picture. */
  isPreviewing: boolean;
  /** While it is interrupted: how long it still waits for its app. */
  secondsToEnd: number | null;
  viewers: number;
  width: number | null;
  height: number | null;
  slowSeconds: number;
  /** The playlist still holds a preview, or what was sent to an audience that the viewer is not in. */
  isOpening: boolean;
  /** With a token that lasts under a minute. Null unless something is being sent and the viewer may watch all of it. */
  playlist: string | null;
  /** Null if the viewer would have to pay. */
  chat: Chat | null;
  health: Health | null;
}
