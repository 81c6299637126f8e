export const MINUTE = 60;
export const DAY = 86_400;

export const now = (): number => Math.floor(Date.now() / 1000);

export const isoOf = (time: number): string => new Date(time * 1000).toISOString();

export const dayOfMonth = (time: number): number => new Date(time * 1000).getUTCDate();

/** The same time of day in the next month: on `day`, or on the last day of a shorter month. */
export function monthAfter(time: number, day: number): number {
  const date = new Date(time * 1000);
  date.setUTCMonth(date.getUTCMonth() + 2, 0);
  date.setUTCDate(Math.min(day, date.getUTCDate()));
  return date.getTime() / 1000;
}
