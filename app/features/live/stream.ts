export const PHASES = ["waiting", "live", "interrupted", "ended"] as const;
export const MAX_LINE = 300;
export const SLOW_MODES = [0, 5, 15, 60, 300];

export type Phase = (typeof PHASES)[number];

/** An interrupted one may yet be playing, if it is only the worker that has stopped. */
export const isUnderWay = (phase: Phase): boolean => phase === "live" || phase === "interrupted";

/** One message in a stream's chat. */
export interface Line {
  id: string;
  body: string;
  /** In milliseconds. */
  sentAt: number;
  author: { id: string; username: string; fullName: string };
  isByMember: boolean;
}

export interface Chat {
  topic: string;
  /** By the same clock as `sentAt`. */
  readAt: number;
  /** Whom the viewer has blocked. */
  blockedIds: string[];
  /** The newest, oldest first. */
  lines: Line[];
}

/** What only its creator knows. */
export interface Health {
  startsZone: string | null;
  seconds: number | null;
  hasSound: boolean | null;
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
  viewers: number;
  width: number | null;
  height: number | null;
  slowSeconds: number;
  /** The playlist still holds what was sent to an audience that the viewer is not in. */
  isOpening: boolean;
  /** With a token that lasts under a minute. Null unless it is under way and the viewer may watch all of it. */
  playlist: string | null;
  /** Null if the viewer would have to pay. */
  chat: Chat | null;
  health: Health | null;
}
