const DAY_MS = 86_400_000;
/** A number further than this from the recording is not taken for a time. */
const NEAR_MS = 400 * DAY_MS;

const DATE_OR_TIME = /(?<![\w-])\d{4}-\d\d-\d\d(T\d\d:\d\d:\d\d|(?![\w-]))/g;
const UNIX_TIME = /(?<![\w.])(\d{10}|\d{13})(?!\w)/g;

/**
 * Moves every time in a text, as if what was recorded at one moment had been recorded at another.
 * It knows ISO dates and times, and Unix times in seconds and in milliseconds.
 */
export function moveTimes(text: string, from: number, to: number): string {
  const seconds = Math.round((to - from) / 1000);
  const days = Math.floor(to / DAY_MS) - Math.floor(from / DAY_MS);

  return text
    .replace(DATE_OR_TIME, (found) => {
      const isDate = !found.includes("T");
      const time = isDate
        ? Date.parse(found) + days * DAY_MS
        : Date.parse(`${found}Z`) + seconds * 1000;
      return new Date(time).toISOString().slice(0, found.length);
    })
    .replace(UNIX_TIME, (found) => {
      const perSecond = found.length === 10 ? 1 : 1000;
      const isTime = Math.abs((Number(found) * 1000) / perSecond - from) < NEAR_MS;
      return isTime ? String(Number(found) + seconds * perSecond) : found;
    });
}
