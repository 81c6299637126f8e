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
  const [start, end] = [new Date(startsAt), new Date(endsAt)];
  const zoneAt = (time: Date) =>
    format.formatToParts(time).find(({ type }) => type === "timeZoneName")?.value;
  // A range names one zone, which is wrong for a call during which the clocks change.
  const text =
    zoneAt(start) === zoneAt(end)
      ? format.formatRange(start, end)
      : `${format.format(start)} – ${format.format(end)}`;
  // Node and browsers differ on the kinds of space.
  return text.replace(/\s/g, " ");
}
