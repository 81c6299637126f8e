import type { Call } from "./call.ts";

export type Times = Pick<Call, "startsAt" | "endsAt" | "timeZone">;

function formatIn(timeZone: string): Intl.DateTimeFormat {
  return new Intl.DateTimeFormat("en", {
    weekday: "short",
    year: "numeric",
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
    timeZone,
  });
}

// Node and browsers differ on the kinds of space.
const plainSpaces = (text: string): string => text.replace(/\s/g, " ");

/** Such as "Tue, Jan 5, 2027, 9:00 AM EST". */
export const momentIn = (timeZone: string, time: string): string =>
  plainSpaces(formatIn(timeZone).format(new Date(time)));

/** Such as "Tue, Jan 5, 2027, 9:00 – 9:30 AM EST", in the zone of whoever is looking. */
export function whenIs({ startsAt, endsAt, timeZone }: Times): string {
  const format = formatIn(timeZone);
  const [start, end] = [new Date(startsAt), new Date(endsAt)];
  const zoneAt = (time: Date) =>
    format.formatToParts(time).find(({ type }) => type === "timeZoneName")?.value;
  // A range names one zone, which is wrong for a call during which the clocks change.
  const text =
    zoneAt(start) === zoneAt(end)
      ? format.formatRange(start, end)
      : `${format.format(start)} – ${format.format(end)}`;
  return plainSpaces(text);
}

/** Who last moved it, and from when. Null if nobody has. */
export function lastMoveOf(call: Call): string | null {
  const { movedFrom, wasMovedByCreator, isHost, other, timeZone } = call;
  if (!movedFrom) return null;
  const mover = wasMovedByCreator === isHost ? "You" : (other?.fullName ?? "A deleted account");
  return `${mover} moved it from ${momentIn(timeZone, movedFrom)}.`;
}
