const compact = new Intl.NumberFormat("en", { notation: "compact", roundingMode: "floor" });
const relative = new Intl.RelativeTimeFormat("en");

/** "999", "1.2K". It never rounds up. */
export function formatCompact(count: number): string {
  return compact.format(count);
}

/** "1 view", "1.2K views". */
export function formatCount(count: number, noun: string): string {
  return `${formatCompact(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** "0:07", "12:30", "1:02:03". */
export function formatClock(seconds: number): string {
  // Down, as players do.
  const whole = Math.floor(seconds);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const pad = (value: number): string => String(value).padStart(2, "0");
  return `${hours > 0 ? `${hours}:${pad(minutes)}` : minutes}:${pad(whole % 60)}`;
}

export function formatBytes(bytes: number): string {
  const units = ["B", "KiB", "MiB", "GiB", "TiB"];
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), units.length - 1);
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${units[power]}`;
}

const SECONDS_IN = {
  year: 31_536e3,
  month: 2_592e3,
  week: 604_800,
  day: 86_400,
  hour: 3600,
  minute: 60,
};

export function formatAge(time: string, now = Date.now()): string {
  const age = (now - Date.parse(time)) / 1000;
  for (const [unit, seconds] of Object.entries(SECONDS_IN)) {
    if (age < seconds) continue;
    return relative.format(-Math.floor(age / seconds), unit as keyof typeof SECONDS_IN);
  }
  return "just now";
}
