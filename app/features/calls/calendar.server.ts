import ical, {
  ICalAttendeeStatus,
  ICalCalendarMethod,
  ICalEventStatus,
  type ICalEventData,
} from "ical-generator";
import { settings } from "#app/platform/settings.server.ts";
import { callPath, titleOf, type Call } from "./call.ts";

const FEED_REFRESH_SECONDS = 3600;

/** In UTC, which every calendar turns into its own zone. The id and revision let it follow a change. */
function eventOf(call: Call): ICalEventData {
  const page = settings().SITE_URL + callPath(call.id);
  return {
    id: call.id,
    sequence: call.revision,
    stamp: new Date(call.changedAt),
    start: new Date(call.startsAt),
    end: new Date(call.endsAt),
    status: call.isCancelled ? ICalEventStatus.CANCELLED : ICalEventStatus.CONFIRMED,
    summary: titleOf(call),
    description: [call.link, call.note, page].filter(Boolean).join("\n\n"),
    location: call.link,
    url: page,
  };
}

const prodId = { company: "Marquee", product: "Calls" };

export function calendarResponse(calls: Call[]): Response {
  const name = `${settings().APP_NAME.replace(/\s+/g, " ")} calls`;
  const calendar = ical({ prodId, name, ttl: FEED_REFRESH_SECONDS, events: calls.map(eventOf) });
  return new Response(calendar.toString(), {
    headers: { "Content-Type": "text/calendar; charset=utf-8" },
  });
}

/** The site invites each side alone, so that neither learns the other's address. */
export function invitationTo(call: Call, email: string): { method: string; content: string } {
  const { APP_NAME, MAIL_FROM } = settings();
  const method = call.isCancelled ? ICalCalendarMethod.CANCEL : ICalCalendarMethod.REQUEST;
  const event = {
    ...eventOf(call),
    organizer: { name: APP_NAME, email: /<(.+)>/.exec(MAIL_FROM)?.[1] ?? MAIL_FROM },
    attendees: [{ email, status: ICalAttendeeStatus.ACCEPTED, rsvp: false }],
  };
  return { method, content: ical({ prodId, method, events: [event] }).toString() };
}
