import type { Figures } from "./stats.ts";

const whole = new Intl.NumberFormat("en");
const signed = new Intl.NumberFormat("en", { signDisplay: "exceptZero" });
const shortDay = new Intl.DateTimeFormat("en", { month: "short", day: "numeric", timeZone: "UTC" });
const fullDay = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeZone: "UTC" });

export const formatDay = (day: string): string => fullDay.format(new Date(day));
export const formatShortDay = (day: string): string => shortDay.format(new Date(day));

/** "45 s", "12 min 5 s", "3 h 20 min", "1,200 h". */
export function formatWatchTime(seconds: number): string {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  if (hours >= 100) return `${whole.format(hours)} h`;
  if (hours > 0) return minutes > 0 ? `${hours} h ${minutes} min` : `${hours} h`;
  if (minutes > 0) return seconds % 60 > 0 ? `${minutes} min ${seconds % 60} s` : `${minutes} min`;
  return `${seconds} s`;
}

export interface Metric {
  key: keyof Figures;
  label: string;
  /** Said beside its total. */
  note?: string;
  format: (value: number) => string;
  /** What its axis may count in, smallest first. */
  units: number[];
}

export const METRICS: Metric[] = [
  { key: "views", label: "Views", format: (views) => whole.format(views), units: [1] },
  { key: "watchSeconds", label: "Watch time", format: formatWatchTime, units: [1, 60, 3600] },
  {
    key: "subscribers",
    label: "Subscribers",
    note: "gained less lost",
    format: (change) => signed.format(change),
    units: [1],
  },
  {
    key: "likes",
    label: "Likes",
    note: "given less taken back",
    format: (change) => signed.format(change),
    units: [1],
  },
];
