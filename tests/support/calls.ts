import ICAL from "ical.js";
import postgres from "postgres";
import { WEEKDAYS } from "#app/features/calls/hours.ts";
import { makeSeller, payAt, withBrowser, type Person } from "./billing.ts";
import { mailTo } from "./mail.ts";

export const LINK = "https://meet.example.com/usual-room";

/** Every day from 09:00 to 12:00 UTC, for half an hour. */
export const HOURS = {
  intent: "availability",
  isOpen: "on",
  timeZone: "UTC",
  ...Object.fromEntries(WEEKDAYS.map((day) => [day, "09:00-12:00"])),
  minutes: "30",
  noticeHours: "0",
  bufferMinutes: "0",
  link: LINK,
};

export const openDiary = ({ browser }: Person, changes = {}) =>
  browser.submit("/dashboard/calls/availability", { ...HOURS, ...changes });

const TODAY = Date.now();

/** That time in UTC, so many days from today. */
export const slotIn = (days: number, time = "09:00") =>
  `${new Date(TODAY + days * 86_400_000).toISOString().slice(0, 10)}T${time}:00.000Z`;

export function askToBook(fan: Person, { username }, start: string, fields = {}) {
  return fan.browser.post(`/user/${username}/call`, { start, timeZone: "UTC", ...fields });
}

/** A free one. */
export async function book(...booking: Parameters<typeof askToBook>) {
  const { location: path, text } = await askToBook(...booking);
  if (!path) throw new Error(`The booking was refused: ${text}`);
  return { path, id: path.split("/").at(-1) };
}

/** A creator whose calls cost $20. */
export async function makeHost(hours = {}) {
  const host = await makeSeller({});
  await openDiary(host, { price: "20", ...hours });
  return host;
}

/** Gives a new fan, with their call's id and path. */
export async function bookPaid(host: Person, start = slotIn(3), fields = {}) {
  const fan = await withBrowser();
  const checkout = await askToBook(fan, host, start, { price: "2000", ...fields });
  const [path, callId] = /\/dashboard\/calls\/([\w-]{36})/.exec((await payAt(fan, checkout)).html);
  return { ...fan, callId, path };
}

/** Puts a half-hour call that far from now. It connects for itself, so that Playwright can use it too. */
export async function startIn(id: string, interval: string) {
  const sql = postgres(process.env.DATABASE_URL, { max: 1 });
  const start = sql`now() + ${interval}::interval`;
  await sql`
    update calls set starts_at = ${start}, ends_at = ${start} + '30 min', busy_until = ${start} + '30 min'
    where id = ${id}`.finally(() => sql.end());
}

export function eventsIn(calendar: string) {
  const events = new ICAL.Component(ICAL.parse(calendar)).getAllSubcomponents("vevent");
  return events.map((component) => {
    const { uid, sequence, summary, description, location, startDate } = new ICAL.Event(component);
    const status = component.getFirstPropertyValue("status");
    const start = startDate.toJSDate().toISOString();
    return { uid, sequence, summary, description, location, status, start };
  });
}

/** The mails about calls that someone has had, oldest first, each with its invitation. */
export async function invitationsTo({ email }) {
  return (await mailTo(email)).flatMap(({ subject, text, attachments }) => {
    const calendar = attachments
      .find(({ filename }) => filename === "call.ics")
      ?.content.toString();
    if (!calendar) return [];
    return {
      subject,
      text,
      calendar,
      method: /METHOD:(\w+)/.exec(calendar)[1],
      ...eventsIn(calendar)[0],
    };
  });
}
