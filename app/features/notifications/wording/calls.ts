import type { Events, Wording, Wordings } from "#app/features/notifications/notification.ts";
import { namesOf } from "./phrases.ts";

function ofCalls({ count, people }: Events, one: string, several: string): Wording {
  const withWhom = people.length > 0 ? ` with ${namesOf(people)}` : "";
  return {
    text: count === 1 ? `Your call${withWhom} ${one}` : `Your calls${withWhom} ${several}`,
    path: "/dashboard/calls",
  };
}

export const CALLS = {
  callBooked: (events) => ofCalls(events, "is booked", "are booked"),
  callMoved: (events) => ofCalls(events, "has been moved", "have been moved"),
  callLinkChanged: (events) => ofCalls(events, "has a new link", "have new links"),
  callCancelled: (events) => ofCalls(events, "is cancelled", "are cancelled"),
  callReminder: (events) => ofCalls(events, "starts within an hour", "start within an hour"),
  callNoShow: (events) => ofCalls(events, "was reported as a no-show", "were reported as no-shows"),
} satisfies Wordings;
