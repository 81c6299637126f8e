import type { Call } from "./call.ts";

/** Such as "Tue, Jan 5, 2027, 9:00 – 9:30 AM EST", in the zone of whoever is looking. */
export function whenIs({ startsAt, endsAt, timeZone }: Call): string {
  const format = new Intl.DateTimeFormat("en", {
    weekday: "short",
    year: "numeric",
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
    timeZone,
  });
  // Node and browsers differ on the kinds of space.
  return format.formatRange(new Date(startsAt), new Date(endsAt)).replace(/\s/g, " ");
}
