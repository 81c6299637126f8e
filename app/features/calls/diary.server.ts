// Other people's calls shape the free slots, so the diary is read with the secret key. Only slots leave here.
import { z } from "zod";
import { isTimeZone } from "#app/lib/zones.ts";
import { run, timestamp } from "#app/platform/queries.server.ts";
import { adminDb } from "#app/platform/supabase.server.ts";
import type { Call, Week } from "./call.ts";
import { freeSlots, weekOf } from "./slots.ts";

const ms = z.string().transform(Date.parse);

/** A user can write any text to the database directly. */
export const zoneRow = z.string().refine(isTimeZone).catch("UTC");

const diaryRow = z.object({
  isOpen: z.boolean(),
  timeZone: zoneRow,
  hours: z.string(),
  daysOff: z.string(),
  minutes: z.number(),
  noticeHours: z.number(),
  bufferMinutes: z.number(),
  price: z.number().nullable(),
  isForMembers: z.boolean(),
  isMember: z.boolean(),
  hasTiersOnSale: z.boolean(),
  fanZone: z.string().nullable(),
  unpaid: z.object({ start: timestamp, timeZone: zoneRow, note: z.string() }).nullable(),
  busy: z.tuple([ms, ms]).array(),
});

async function readDiary(creator: string, fan?: string, moved_call?: string) {
  const row = await run(adminDb().rpc("get_diary", { creator, fan, moved_call }));
  return diaryRow.nullable().parse(row);
}

export interface Opening {
  minutes: number;
  price: number | null;
  needsMembership: boolean;
  hasTiersOnSale: boolean;
  slots: number[];
  /** What the fan had chosen, if they left its checkout. */
  unpaid: { start: string; note: string } | null;
  /** The fan's at their last booking, or else the creator's. */
  likelyZone: string;
}

/** Null if the creator takes no calls. */
export async function findOpening(creatorId: string, fanId?: string): Promise<Opening | null> {
  const diary = await readDiary(creatorId, fanId);
  if (!diary?.isOpen) return null;
  return {
    minutes: diary.minutes,
    price: diary.price,
    needsMembership: diary.isForMembers && !diary.isMember,
    hasTiersOnSale: diary.hasTiersOnSale,
    slots: freeSlots(diary),
    unpaid: diary.unpaid,
    likelyZone: diary.unpaid?.timeZone ?? diary.fanZone ?? diary.timeZone,
  };
}

/** It keeps its length, and can move even if the creator takes no new calls. */
export async function slotsToMoveTo(call: Call, viewerId: string): Promise<number[]> {
  if (!call.other) return [];
  const [creator, fan] = call.isHost ? [viewerId, call.other.id] : [call.other.id, viewerId];
  const diary = await readDiary(creator, fan, call.id);
  const minutes = (Date.parse(call.endsAt) - Date.parse(call.startsAt)) / 60_000;
  return diary ? freeSlots({ ...diary, minutes }) : [];
}

/** The zone that an address asks for with `?zone=`. */
export function zoneAt(url: string, usualZone: string): string {
  const zone = new URL(url).searchParams.get("zone");
  return zone && isTimeZone(zone) ? zone : usualZone;
}

/** The week that an address asks for with `?from=`, or else one that has the `chosen` time. */
export function weekAt(url: string, slots: number[], usualZone: string, chosen?: string): Week {
  const zone = zoneAt(url, usualZone);
  const from = Number(new URL(url).searchParams.get("from")) || 0;
  const week = weekOf(slots, zone, from);
  if (from || !chosen || !week.later || Date.parse(chosen) < Number(week.later)) return week;
  return weekOf(slots, zone, Date.parse(chosen));
}
