import type { Person } from "#app/features/auth/person.server.ts";
import { profilePath } from "#app/features/profiles/paths.ts";
import { commentPath, editPath, watchPath } from "#app/features/videos/video.ts";
import type { Kind, Notification } from "./notification.ts";

interface Wording {
  text: string;
  path: string;
}

function namesOf(people: Person[]): string {
  const names = people.map(({ fullName }) => fullName);
  // A third may be the last, or one of many.
  return new Intl.ListFormat("en-GB").format(
    names.length > 2 ? [...names.slice(0, 2), "others"] : names,
  );
}

function ofMoney({ kind, count, video, people }: Notification): Wording | undefined {
  const [who, isOne] = [namesOf(people), count === 1];
  switch (kind) {
    case "newMember":
      return {
        text: `${who} became ${people.length > 1 ? "members" : "a member"}`,
        path: "/dashboard/members",
      };
    case "purchase":
      return {
        text: `${who} ${isOne ? `bought “${video?.title}”` : `made ${count} purchases`}`,
        path: "/dashboard/earnings",
      };
    case "paymentFailed":
      return { text: `Your payment to ${who} failed. Update your card.`, path: "/subscriptions" };
    case "freeMonth":
      return { text: `${who} gave you a free month`, path: "/subscriptions" };
    case "refund":
      return {
        text: isOne ? "A payment of yours was refunded" : `You were sent ${count} refunds`,
        path: "/dashboard/purchase-history",
      };
    default:
      return undefined;
  }
}

const CALL_NEWS: Partial<Record<Kind, [one: string, several: string]>> = {
  callBooked: ["is booked", "are booked"],
  callMoved: ["has been moved", "have been moved"],
  callLinkChanged: ["has a new link", "have new links"],
  callCancelled: ["is cancelled", "are cancelled"],
  callReminder: ["starts within an hour", "start within an hour"],
  callNoShow: ["was reported as a no-show", "were reported as no-shows"],
};

function ofCalls({ kind, count, people }: Notification): Wording | undefined {
  const [one, several] = CALL_NEWS[kind] ?? [];
  if (!one) return undefined;
  const withWhom = people.length > 0 ? ` with ${namesOf(people)}` : "";
  return {
    text: count === 1 ? `Your call${withWhom} ${one}` : `Your calls${withWhom} ${several}`,
    path: "/dashboard/calls",
  };
}

const OF_STANDING: Partial<Record<Kind, Wording>> = {
  approved: { text: "A moderator approved you as a creator", path: "/dashboard/content" },
  approvalDeclined: {
    text: "A moderator did not approve you as a creator",
    path: "/dashboard/content",
  },
  approvalWithdrawn: {
    text: "A moderator withdrew your approval to publish. Anything scheduled is called off.",
    path: "/dashboard/content",
  },
};

/** The same words serve the page and the email. */
export function describe(notification: Notification): Wording {
  return (
    OF_STANDING[notification.kind] ??
    ofMoney(notification) ??
    ofCalls(notification) ??
    ofActivity(notification)
  );
}

function ofActivity({ kind, count, video, commentId, people }: Notification): Wording {
  const [who, many, isOne] = [namesOf(people), count.toLocaleString("en"), count === 1];
  const theirPage = people[0] ? profilePath(people[0]) : "/";
  if (!video) {
    const path = isOne ? theirPage : "/dashboard/stats";
    return { text: `${count > 2 ? `${many} people` : who} subscribed to you`, path };
  }

  const title = `“${video.title}”`;
  const ofComments = (once: string, often: string): Wording => ({
    text: `${who} ${isOne ? once : often} on ${title}`,
    path: commentPath(video.id, commentId ?? ""),
  });
  const ofUploads = (one: string, several: string): Wording =>
    isOne
      ? { text: `${title} ${one}`, path: editPath(video.id) }
      : {
          text: `${title} and ${count - 1} more of your videos ${several}`,
          path: "/dashboard/content",
        };

  switch (kind) {
    case "comment":
      return ofComments("commented", `left ${many} comments`);
    case "reply":
      return ofComments("replied to you", `left you ${many} replies`);
    case "mention":
      return ofComments("mentioned you", `mentioned you ${many} times`);
    case "reminder":
      return { text: `${title} by ${who} is out now`, path: watchPath(video.id) };
    case "live":
      return {
        text: `${who} went live with ${title}${isOne ? "" : ` and ${count - 1} more`}`,
        path: watchPath(video.id),
      };
    case "videoReady":
      return ofUploads("is ready", "are ready");
    case "videoFailed":
      return ofUploads("failed to process", "failed to process");
    case "videoTakenDown":
      return ofUploads("was taken down by a moderator", "were taken down by a moderator");
    default:
      return isOne
        ? { text: `${who} published ${title}`, path: watchPath(video.id) }
        : { text: `${who} published ${title} and ${count - 1} more`, path: theirPage };
  }
}
